//go:build wasip1

package main

import (
	"encoding/binary"
	"unsafe"

	"quoth/core/bundle"
	"quoth/core/pipeline"
)

//go:wasmexport loadModels
func loadModels() int32 {
	const header = 4 // the size of the parser's model, which the ranker's follows
	if len(in) < header || int(binary.LittleEndian.Uint32(in)) > len(in)-header {
		return fail(&bundle.FileError{Name: pipeline.ModelsFile, Cause: bundle.ErrDamaged})
	}
	models, size := unsafe.String(unsafe.SliceData(in), len(in))[header:], binary.LittleEndian.Uint32(in)
	if pipeline.SupplyModels(models[:size], models[size:]) != nil {
		return fail(&bundle.FileError{Name: pipeline.ModelsFile, Cause: bundle.ErrDamaged})
	}
	out = out[:0]
	return statusOK
}
