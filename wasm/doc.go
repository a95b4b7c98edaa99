// Command wasm is the engine as a WebAssembly reactor, for browsers, Node and
// edge workers alike. Build it with `go run ./site/build`.
//
// A host calls input(size), writes that many bytes at the address returned,
// and calls one of the other exports. Each returns a status and leaves its
// bytes at the address and length that output() and outputSize() give. Fields
// of an input or output are separated by the byte 0xFF, which UTF-8 never uses.
//
//	open(handle)                  in: a manifest               out: the bundle's Info as JSON
//	supply(handle)                in: a file's name, its bytes
//	ask(handle, limit, flags)     in: the question, then a name and a value for each filter
//	                              out: the Reply as JSON, or the missing files' names, one a line
//	ahead(handle)                                              out: the names of files to fetch early
//	loadModels()                  in: the file that ask calls "models"
//	loadFiveW()                   in: the five-W model, after loadModels
//	fiveW()                       in: a system's name, a text  out: the answers as JSON
//	collect()                     frees garbage, if there is enough of it
//
// Hosts start the module with GOGC=off and call collect between questions: the
// build takes out of the engine's code all that lets the collector run beside it.
package main

func main() {}
