package plain

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// TrimGzip removes a final ".gz" in any letter case.
func TrimGzip(name string) string {
	if extension := path.Ext(name); strings.EqualFold(extension, ".gz") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

func ExtensionOf(name string) string {
	return strings.ToLower(path.Ext(TrimGzip(name)))
}

// CheckSize refuses a file that is larger than limit.
func CheckSize(size, limit int64) error {
	if size > limit {
		return fmt.Errorf("larger than the limit of %d MiB; split it into several files", limit>>20)
	}
	return nil
}

// Unpack decompresses data if it is gzipped, within a size limit.
func Unpack(data []byte, limit int64) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return data, CheckSize(int64(len(data)), limit)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(unzipped, limit+1))
	}
	if err != nil {
		return nil, fmt.Errorf("damaged gzip data: %w", err)
	}
	if err := CheckSize(int64(len(data)), limit); err != nil {
		return nil, fmt.Errorf("once decompressed, %w", err)
	}
	return data, nil
}
