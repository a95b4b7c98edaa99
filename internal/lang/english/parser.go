//go:build !wasip1

package english

import _ "embed" // for the model

// Parser is the small model that ships to the browser. Package full has the packer's.
//
//go:embed client.model
var Parser string
