package english

// Parser is empty in the WebAssembly engine, whose host supplies the model later.
var Parser string
