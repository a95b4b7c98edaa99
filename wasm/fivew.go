//go:build wasip1

package main

import (
	"bytes"
	"unsafe"

	"quoth/core/fivew"
)

// fiveWModel is supplied by the host on first use, which keeps it out of every reader's download.
var fiveWModel *fivew.Model

//go:wasmexport loadFiveW
func loadFiveW() int32 {
	model, err := fivew.Load(unsafe.String(unsafe.SliceData(in), len(in)))
	if err != nil {
		return fail(err)
	}
	fiveWModel = model
	out = out[:0]
	return statusOK
}

//go:wasmexport fiveW
func fiveW() int32 {
	if fiveWModel == nil {
		return statusMissing
	}
	name, text, _ := bytes.Cut(in, []byte(separator))
	system, err := fivew.SystemNamed(string(name))
	if err != nil {
		return refuse(statusInvalid, err)
	}
	answers, err := fiveWModel.Extract(string(text), system)
	if err != nil {
		return refuse(statusTooLong, err)
	}
	out = answers.AppendJSON(out[:0])
	return statusOK
}
