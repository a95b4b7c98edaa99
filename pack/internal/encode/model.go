// Package encode gives passages and words the vectors that package meaning
// compares. A transformer reads each passage, or a table does in a quick pack.
// Every processor gives the same bytes.
//
// A model's file is written by pack/train/encoder. It is these fields in order:
//
//	words     the word pieces, in the order in which they merge
//	words     the keys of the general words, sorted
//	matrix    a row for each key
//	matrix    a row for each piece; then floats, a row for each position; then a norm
//	number    the layers; for each: query, key, value and merge linears, a norm,
//	          widen and narrow linears, a norm
//	linear    from the first piece's features to the passage's vector
//
// A number is four bytes, little-endian. Bytes and floats follow their count.
// Words are bytes, with a line feed between two. A matrix is its columns, its bits
// a weight, floats that scale each row, and bytes; of n bits, the code c stands for
// 2c+1-2^n. A norm is gains and biases. A linear is a norm for its inputs, a matrix,
// its outliers (a count, each one's place, then floats to add there) and biases.
package encode

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
)

// The transformer's shape, which is also the length of a whole vector.
const (
	features     = 384
	wideFeatures = 4 * features
	headFeatures = 32
	// More bits would let a product pass 2^24.
	maxWeightBits = 5
)

// Model is an encoder and the table of words that was trained with it. It is safe for
// concurrent use.
type Model struct {
	// Keys are the general words, which have vectors on every site.
	Keys []string

	networkFile string // the part of the file that decides what Encode returns
	words       *matrix
	// network is unpacked on first use, since a quick pack and a repack need none of it.
	network func() *network
}

//go:embed model.bin
var builtIn string

// BuiltIn returns the model that ships with the program.
var BuiltIn = sync.OnceValue(func() *Model {
	model, err := decode(builtIn)
	if err != nil {
		panic(err)
	}
	return model
})

// Load reads a model's file, for the trainers.
func Load(path string) (*Model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	model, err := decode(string(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

// Name tells one model's cached vectors from another's.
func (m *Model) Name() string {
	sum, chunk := uint32(0), make([]byte, 1<<16)
	for at := 0; at < len(m.networkFile); at += len(chunk) {
		sum = crc32.Update(sum, crc32.IEEETable, chunk[:copy(chunk, m.networkFile[at:])])
	}
	return fmt.Sprint(sum)
}

func decode(data string) (*Model, error) {
	r := reader{data: data}
	pieces := r.bytes()
	m := &Model{Keys: strings.Split(r.bytes(), "\n")}
	m.words = r.matrix(len(m.Keys), features)
	m.networkFile = r.data
	n := &network{embeddings: r.matrix(strings.Count(pieces, "\n")+1, features)}
	n.positions, n.entry = r.floats(MaxPieces*features), r.norm(features)
	for count := r.number(); count > 0 && !r.broken; count-- {
		n.layers = append(n.layers, &layer{
			query: r.linear(features, features), key: r.linear(features, features),
			value: r.linear(features, features), merge: r.linear(features, features), attended: r.norm(features),
			widen: r.linear(wideFeatures, features), narrow: r.linear(features, wideFeatures), exit: r.norm(features),
		})
	}
	n.head = r.linear(features, features)
	if r.broken || r.data != "" {
		return nil, errors.New("this is not an encoder's file, or it is damaged")
	}
	m.network = sync.OnceValue(func() *network {
		n.vocabulary = NewVocabulary(pieces)
		var unpacking sync.WaitGroup
		for _, l := range r.linears {
			unpacking.Go(l.unpack)
		}
		unpacking.Wait()
		return n
	})
	return m, nil
}

// reader reads a model's fields. After a fault it returns empty ones.
type reader struct {
	data    string
	broken  bool
	linears []*linear
}

func (r *reader) take(n int) string {
	if r.broken = r.broken || n > len(r.data); r.broken {
		return ""
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) number() int {
	if data := r.take(4); data != "" {
		return int(binary.LittleEndian.Uint32([]byte(data)))
	}
	return 0
}

func (r *reader) bytes() string { return r.take(r.number()) }

func (r *reader) expect(n int) { r.broken = r.number() != n || r.broken }

func (r *reader) floats(n int) []float32 {
	r.expect(n)
	floats := make([]float32, n)
	for i := range floats {
		floats[i] = math.Float32frombits(uint32(r.number()))
	}
	return floats
}

func (r *reader) norm(n int) norm { return norm{r.floats(n), r.floats(n)} }

func (r *reader) matrix(rows, columns int) *matrix {
	r.expect(columns)
	m := &matrix{columns: columns, bits: r.number(), scales: r.floats(rows), codes: r.bytes()}
	r.broken = r.broken || m.bits > maxWeightBits || len(m.codes) != rows*columns*m.bits/8
	return m
}

func (r *reader) linear(rows, columns int) *linear {
	l := &linear{balance: r.norm(columns), matrix: r.matrix(rows, columns)}
	for count := r.number(); count > 0 && !r.broken; count-- {
		l.outliers = append(l.outliers, r.number())
	}
	l.excesses, l.biases = r.floats(len(l.outliers)), r.floats(rows)
	r.broken = r.broken || slices.Max(append(l.outliers, 0)) >= rows*columns
	r.linears = append(r.linears, l)
	return l
}
