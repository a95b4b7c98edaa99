package encode

import (
	"math"
	"sync"
)

// network is a BERT-style transformer. Its first piece's features stand for the text.
type network struct {
	vocabulary Vocabulary
	embeddings *matrix
	positions  []float32
	entry      norm
	layers     []*layer
	head       *linear
}

// layer's query already holds the usual division by the root of a head's size.
type layer struct {
	query, key, value, merge, widen, narrow *linear
	attended, exit                          norm
}

const blockSize = features * blockPieces

// workspace is the memory for reading one text.
type workspace struct {
	// These come first, where they are aligned for vector loads.
	x, queries, keys, values, mixed [MaxPieces * features]float32
	wide                            [MaxPieces * wideFeatures]float32
	scores                          [MaxPieces * blockPieces]float32
	row                             [features]float32
	multiplier
}

func newWorkspace(k kernels) *workspace {
	const size = wideFeatures * blockPieces
	return &workspace{multiplier: multiplier{k, byteBlock{quads: make([]int32, size/4)}, make([]float32, size), make([]float32, size)}}
}

var workspaces = sync.Pool{New: func() any { return newWorkspace(withAssembly(best)[0]) }}

// Encode returns a text's vector, as signed bytes.
func (m *Model) Encode(text string) []byte {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	return w.encode(m.network(), text)
}

// vectorLength is the length of an encoded vector, at which few values pass a byte.
const vectorLength = 500

func (w *workspace) encode(n *network, text string) []byte {
	pieces := n.vocabulary.Pieces(text)
	x := w.embed(n, pieces)
	for i, l := range n.layers {
		w.apply(l.key, w.keys[:], x)
		w.apply(l.value, w.mixed[:], x)
		if i == len(n.layers)-1 {
			x = x[:blockSize] // only the first piece's result is used
		}
		w.apply(l.query, w.queries[:], x)
		w.attend(len(x), len(pieces))
		w.addAndNormalise(x, l.merge, w.mixed[:len(x)], &l.attended)
		wide := w.wide[:len(x)*wideFeatures/features]
		w.apply(l.widen, wide, x)
		w.gelu(wide)
		w.addAndNormalise(x, l.narrow, wide, &l.exit)
	}
	w.apply(n.head, w.mixed[:], x[:blockSize])
	squares := float32(1e-12)
	for at := 0; at < blockSize; at += blockPieces {
		squares += float32(w.mixed[at] * w.mixed[at])
	}
	vector, factor := make([]byte, features), vectorLength/math.Sqrt(float64(squares))
	for i := range vector {
		vector[i] = byte(int8(max(-127, min(127, math.Round(float64(w.mixed[i*blockPieces])*factor)))))
	}
	return vector
}

// embed returns the blocks that enter the first layer.
func (w *workspace) embed(n *network, pieces []int32) []float32 {
	x := w.x[:(len(pieces)+blockPieces-1)/blockPieces*blockSize]
	clear(x[len(x)-blockSize:])
	row := &w.row
	for i, piece := range pieces {
		n.embeddings.row(row[:], int(piece))
		w.addScaled(row[:], n.positions[i*features:], 1)
		lane := x[i/blockPieces*blockSize+i%blockPieces:]
		for j, value := range row {
			lane[j*blockPieces] = value
		}
	}
	for at := 0; at < len(x); at += blockSize {
		w.normalise(&n.entry, x[at:at+blockSize])
	}
	return x
}

// attend replaces the values in w.mixed by what each query gathers from them.
func (w *workspace) attend(size, pieces int) {
	// Each head's values go piece by piece, as mix wants them.
	const headSize = MaxPieces * headFeatures
	for i := range pieces {
		lane := w.mixed[i/blockPieces*blockSize+i%blockPieces:]
		for head := range features / headFeatures {
			to := (*[headFeatures]float32)(w.values[head*headSize+i*headFeatures:])
			from := (*[(headFeatures-1)*blockPieces + 1]float32)(lane[head*headFeatures*blockPieces:])
			for j := range to {
				to[j] = from[j*blockPieces]
			}
		}
	}
	scores := w.scores[:pieces*blockPieces]
	for head := range features / headFeatures {
		first := head * headFeatures * blockPieces
		for at := first; at < size; at += blockSize {
			queries := w.queries[at : at+headFeatures*blockPieces]
			for i := 0; i < pieces; i += mixRows {
				w.mix(w.scores[i*blockPieces:], queries, w.keys[i/blockPieces*blockSize+first+i%blockPieces:], blockPieces)
			}
			w.softmax(scores)
			for j := 0; j < headFeatures; j += mixRows {
				w.mix(w.mixed[at+j*blockPieces:], scores, w.values[head*headSize+j:], headFeatures)
			}
		}
	}
}

// addAndNormalise adds a layer's result for in to x.
func (w *workspace) addAndNormalise(x []float32, l *linear, in []float32, n *norm) {
	w.apply(l, w.queries[:], in)
	w.addScaled(x, w.queries[:], 1)
	for at := 0; at < len(x); at += blockSize {
		w.normalise(n, x[at:at+blockSize])
	}
}
