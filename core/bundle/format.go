// Package bundle reads and writes the files that a packed site consists of.
//
// Every file is msgpack, gzipped by the packer and gunzipped by the host. The
// manifest has a fixed name. Every other file is data/<hash>.bin, where the hash
// is the 64-bit FNV-1a of its plain bytes and is checked before use.
//
// A site is a sequence of units, numbered from 0 in page order. A page opens
// with its title; a heading or a label is a unit too, and opens a scope that
// covers the units under it. A long page is cut into parts, each of which
// opens with the title again. The units are also cut into passages, which are
// what a question is answered with.
//
//	manifest  an envelope (format version, checksum) around the list of files
//	outline   a few bits about every unit and page, for choosing a shortlist
//	details   a range of the units; for each, what ranking needs besides its rows
//	words     a range of the sorted keys; for each, its predicates, relatives and vector
//	meanings  a range of the keys that the site never uses; for each, its vector
//	vectors   a few bytes for each passage, which say what it is about
//	texts     a range of the units; for each, its text, link and context
//	names     a range of the sorted titles and names; for each, what it stands for
//	pairs     a range of the lists that say where common words are, for quoted phrases
//	spelling  the site's plain words, read only when a question has an unknown one
//	facets    each page's path and filter values, read only when a question filters
//
// The data files are structs of flat byte columns, which decode without copying.
// Numbers in a column are unsigned varints unless its comment says bytes, and a
// string is its length followed by its bytes.
package bundle

//go:generate go tool msgp -io=false -tests=false -unexported

//msgp:tuple envelope Manifest Filter Pin outlineFile detailFile wordFile meaningFile vectorFile textFile nameFile pairFile spellingFile facetFile

// ManifestName is the one file of a bundle whose name never changes.
const ManifestName = "manifest.bin"

// FormatVersion changes whenever a reader of one version would misread another.
const FormatVersion = 3

// StemMark ends the key of a stem in a language other than English. Its relatives are the site's forms of that word.
const StemMark = "~"

// envelope keeps its shape in every version, so that any reader can name a mismatch.
type envelope struct {
	Version  int
	Checksum uint64
	Body     []byte `msg:",zerocopy"`
}

// Manifest lists a bundle's files by hash.
type Manifest struct {
	Base      string
	Pages     int
	Parts     int // the pages, with each part of a long one counted
	Units     int
	Sentences int
	Filters   []Filter
	Pins      []Pin
	// HasStems is set if some keys end in StemMark.
	HasStems bool

	Outline, Spelling, Facets, Vectors uint64

	WordFiles    []uint64
	WordFirstKey []string // the first key of each word file
	WordFirst    []int32  // and that key's number among all keys
	TextFiles    []uint64
	TextFirst    []int32 // the first unit of each text file
	NameFiles    []uint64
	NameFirstKey []string // no key of a name file is before this, and all of the file before are
	PairFiles    []uint64
	DetailFiles  []uint64
	DetailUnits  int // in each detail file but the last

	MeaningFiles    []uint64
	MeaningFirstKey []string
}

// Filter is a facet that a question can be limited to.
type Filter struct {
	Name   string
	Values []string
	Counts []int // how many pages have each value
	// Areas are URLs of folders and values in turn. The longest that a page is in gives its value.
	Areas []string
}

// Pin is a question whose answer the maintainer chose.
type Pin struct {
	Question string
	Keys     string // of its words, with spaces between
	Unit     int32
	// Page and Text are as the maintainer wrote them.
	Page, Text string
}

type outlineFile struct {
	Shapes  []byte `msg:",zerocopy"` // a byte a unit: the low byte of its Shape
	Marks   []byte `msg:",zerocopy"` // and the high byte
	Lengths []byte `msg:",zerocopy"` // a byte a unit, sorted by Kind: its content words, coarsely
	Scopes  []byte `msg:",zerocopy"` // for each title, heading and label: units covered, links in
	Weights []byte `msg:",zerocopy"` // runs of units: length, then weight in hundredths
}

type detailFile struct {
	LowTraits   []byte `msg:",zerocopy"` // a byte a unit: the low byte of its Traits
	HighTraits  []byte `msg:",zerocopy"` // and the high byte
	Repeats     []byte `msg:",zerocopy"` // a unit whose text is repeated: its distance from the one before
	Texts       []byte `msg:",zerocopy"` // likewise: which text it is; see firstCopy
	Copies      []byte `msg:",zerocopy"` // likewise, a byte: the binary logarithm of how often it occurs
	TextsBefore int32  // the repeated texts that start in earlier files
}

type wordFile struct {
	Keys    []byte `msg:",zerocopy"` // bytes shared with the key before, then the rest as a string
	Counts  []byte `msg:",zerocopy"` // a key: rows, relatives, and importance*4 + hasVector*2 + isTerm
	Related []byte `msg:",zerocopy"` // a relative: its key's number
	Bonds   []byte `msg:",zerocopy"` // a byte a relative: Relation and strength
	Gaps    []byte `msg:",zerocopy"` // a row: its unit, less the key's row before
	Roles   []byte `msg:",zerocopy"` // a byte a row: Row.Role
	Selves  []byte `msg:",zerocopy"` // a byte a row: its own variable
	Firsts  []byte `msg:",zerocopy"` // a byte a row: its first argument
	Seconds []byte `msg:",zerocopy"` // a byte a row: its second argument, or its link's word
	Vectors []byte `msg:",zerocopy"` // a key that has one, and rows: its vector, all of one size; see GroupBytes
}

type meaningFile struct {
	Keys    []byte `msg:",zerocopy"` // as in wordFile
	Vectors []byte `msg:",zerocopy"` // likewise
}

type vectorFile struct {
	Width, Bits int
	IsQuick     bool
	Signs       []byte `msg:",zerocopy"` // see Vectors.Signs
	Keys        []byte `msg:",zerocopy"` // the common words: their number, then each as a string
	Vectors     []byte `msg:",zerocopy"` // and their vectors
}

type textFile struct {
	Places    []byte `msg:",zerocopy"` // runs of units that share a Place; see appendPlace
	Spans     []byte `msg:",zerocopy"` // a unit: its inline code spans, then what it introduces
	Fragments []byte `msg:",zerocopy"` // a byte a unit: its Fragment
	Texts     []byte `msg:",zerocopy"` // a unit: its text, ended by a zero byte
}

type nameFile struct {
	Keys   []byte `msg:",zerocopy"` // as in wordFile
	Counts []byte `msg:",zerocopy"` // a key: its targets
	Steps  []byte `msg:",zerocopy"` // a target: its unit less the one before, with the sign in the low bit
	Leads  []byte `msg:",zerocopy"` // a target: its lead less its unit
	Sorts  []byte `msg:",zerocopy"` // a byte a target: Capitals*8 + Sort
	Claims []byte `msg:",zerocopy"` // a byte a target
}

type pairFile struct {
	Counts []byte `msg:",zerocopy"` // a list: its units
	Gaps   []byte `msg:",zerocopy"` // a unit: its distance from the list's one before
	Places []byte `msg:",zerocopy"` // a byte a unit; see Pairs
}

type spellingFile struct {
	Keys   []byte `msg:",zerocopy"` // as in wordFile
	Counts []byte `msg:",zerocopy"` // a byte a key: the bit length of its row count
}

type facetFile struct {
	Pages []byte `msg:",zerocopy"` // a page: its path, then its "name=value" strings
}
