package plain

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// JSONError adds the line to an error from decoding data.
func JSONError(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
		return fmt.Errorf("invalid JSON on line %d: %w", line, err)
	}
	return fmt.Errorf("invalid JSON: %w", err)
}
