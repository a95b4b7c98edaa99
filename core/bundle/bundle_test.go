package bundle

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
)

var (
	sampleRow     = NewRow(Role(mlf.Event)|Asserted, 3, [2]mlf.Var{mlf.Topic, 5})
	sampleVector  = []byte("eighteen bytes...!")
	sampleEntries = []Entry{
		{Key: "delet", Importance: 12, Relatives: []Relative{{Number: 1, Relation: Synonym, Strength: 1}}, Vector: []byte("and eighteen more.")},
		{Key: "remov", Units: []int32{2}, Rows: []Row{sampleRow}, Vector: sampleVector},
	}
	sampleUnits = []Unit{
		{Shape: Shape(Title), Covers: 2, LinksIn: 4, Weight: 1},
		{Shape: Shape(Label), Covers: 1, Weight: 1},
		{Shape: Shape(Sentence) | StartsBlock, Length: 2, Detail: Detail{Traits: mlf.Interrogative | mlf.Action}, Weight: 2.5},
	}
	sampleNames = []Name{{Key: "-r", Targets: []Target{{Unit: 1, Lead: 2, Sort: NamesOption, Claim: 70}}}, {Key: "rm", Targets: []Target{{Lead: 2, Capitals: 31}}}}
	samplePairs = Pairs{Units: []int32{0, 2}, Places: []byte{2, 129}}
	samplePlace = &Place{Page: &Page{Path: "rm.html", URL: "/rm.html", Title: "rm", Meta: []string{}, Filters: []string{"version", "2"}}, Headings: []string{"Options"}, Label: "-r"}
	sampleTexts = []Text{
		{Text: "rm", Place: samplePlace},
		{Text: "-r", Place: samplePlace, Introduces: 1},
		{Text: "Removes dir.", Place: samplePlace, Code: []token.Span{{Start: 8, End: 11}}, Fragment: NewFragment(7, 2)},
	}
)

// sampleFiles are in the order in which a Store numbers them.
func sampleFiles() [][]byte {
	lists := make([]Pairs, PairLists)
	lists[PairList(PairWordOf("of"), PairWordOf("the"))] = samplePairs
	return [][]byte{
		EncodeOutline(sampleUnits), EncodeSpelling([]*Entry{&sampleEntries[1]}), EncodeFacets([]Facet{{Path: "rm.html"}}),
		EncodeWords(sampleEntries), EncodeTexts(sampleTexts), EncodeDetails(sampleUnits, 0),
		(&Vectors{Width: 64, Bits: 1, Signs: []byte("12345678"), CommonKeys: []string{"how"}, CommonVectors: make([]byte, 18)}).Encode(),
		EncodeNames(sampleNames), EncodePairs(lists), EncodeMeanings([]*Entry{&sampleEntries[0]}),
	}
}

func manifestOf(files [][]byte) []byte {
	return (&Manifest{
		Pages: 1, Parts: 1, Units: 3, Outline: Hash(files[0]), Spelling: Hash(files[1]), Facets: Hash(files[2]),
		WordFiles: []uint64{Hash(files[3])}, WordFirstKey: []string{""}, WordFirst: []int32{0},
		TextFiles: []uint64{Hash(files[4])}, TextFirst: []int32{0}, DetailFiles: []uint64{Hash(files[5])}, DetailUnits: 3,
		Vectors: Hash(files[6]), NameFiles: []uint64{Hash(files[7])}, NameFirstKey: []string{""}, PairFiles: []uint64{Hash(files[8])},
		MeaningFiles: []uint64{Hash(files[9])}, MeaningFirstKey: []string{"delet"},
	}).Encode()
}

func TestFilesReadBackAsWritten(t *testing.T) {
	files := sampleFiles()
	store, err := Open(manifestOf(files))
	require.NoError(t, err)
	view := &View{Store: store}
	assert.Empty(t, view.Word("remov").Units)
	assert.Equal(t, []string{FileName(Hash(files[3]))}, view.Missing)

	for _, file := range files {
		require.NoError(t, store.Supply(FileName(Hash(file)), file))
	}
	asked := view.Word("delet")
	assert.Equal(t, sampleEntries[0].Relatives, asked.Relatives)
	found := view.Relative(asked.Relatives[0].Number)
	assert.Equal(t, []int32{2}, found.Units)
	assert.Equal(t, [2]mlf.Var{mlf.Topic, 5}, found.Row(0).Args())
	for unit, text := range sampleTexts {
		assert.Equal(t, text, view.TextRun(int32(unit)).Text(int32(unit)))
	}
	for _, name := range sampleNames {
		assert.Equal(t, name.Targets, view.Named(name.Key))
	}
	assert.Equal(t, samplePairs, view.Pairs(PairWordOf("of"), PairWordOf("the")))
	vectors := view.Vectors()
	assert.Equal(t, []byte("12345678"), vectors.Passage(0))
	assert.Nil(t, vectors.Passage(1))
	assert.Equal(t, sampleVector, view.WordVector(vectors, "remov"))
	assert.Len(t, view.WordVector(vectors, "how"), 18)
	assert.Equal(t, sampleEntries[0].Vector, view.WordVector(vectors, "delet"))
	assert.Nil(t, view.WordVector(vectors, "erase"))
	outline := view.Outline()
	assert.Equal(t, []int32{0, 1, 1}, outline.ScopeOf)
	assert.Equal(t, sampleUnits[2].Traits, view.Detail(2).Traits)
	assert.InDelta(t, 2.5, outline.Weight(2), 0.001)
}

func TestOutlineKeepsEachUnitsOwnValues(t *testing.T) {
	units := []Unit{{Shape: Shape(Title), Covers: 8}}
	for i := range 8 {
		units = append(units, Unit{Shape: Shape([]UnitKind{Code, Sentence, Cell}[i%3]), Length: uint8(i)})
	}
	outline, err := decodeOutline(EncodeOutline(units), len(units))
	require.NoError(t, err)
	for i, want := range units[1:] {
		unit := int32(i + 1)
		assert.Equal(t, want, Unit{Shape: outline.Shape(unit), Length: uint8(outline.Length(unit))})
	}
}

func TestDetailsKnowTextsFromEarlierFiles(t *testing.T) {
	const textsBefore = 20
	var units []Unit
	for i, text := range []int32{20, 7, 8, 0, 20, 21, 21, 12} {
		detail := Detail{Traits: mlf.Traits(300 * i), Copies: 2 << (i % 3), Text: text}
		if text == 0 {
			detail.Copies = 1
		}
		units = append(units, Unit{Detail: detail})
	}
	shard, err := decodeDetails(EncodeDetails(units, textsBefore), len(units))
	require.NoError(t, err)
	for i, want := range units {
		assert.Equal(t, want.Detail, shard.detail(int32(i)))
	}
}

func TestColumnsMakeUpTheFile(t *testing.T) {
	file := EncodeTexts(sampleTexts)
	assert.Len(t, Columns(file), 4)
	assert.Equal(t, file, slices.Concat(Columns(file)...))
}

func TestDamageIsNamed(t *testing.T) {
	files := sampleFiles()
	manifest := manifestOf(files)
	store, err := Open(manifest)
	require.NoError(t, err)
	name := FileName(Hash(files[3]))
	altered := append([]byte{}, files[3]...)
	altered[len(altered)/2]++
	for _, data := range [][]byte{files[3][:10], altered, files[4], nil} {
		err := store.Supply(name, data)
		require.ErrorIs(t, err, ErrDamaged)
		assert.Contains(t, err.Error(), name)
	}
	require.NoError(t, store.Supply(name, files[3]))

	for i := range manifest {
		changed := append([]byte{}, manifest...)
		changed[i] ^= 0x10
		_, err := Open(changed)
		assert.ErrorContains(t, err, ManifestName)
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	_, err := Open(encode(&envelope{Version: FormatVersion + 1}))
	assert.ErrorContains(t, err, "has format "+strconv.Itoa(FormatVersion+1))
}

// FuzzDecode gives the decoders files that pass the hash check, and reads all
// of whatever they accept.
func FuzzDecode(f *testing.F) {
	for number, file := range sampleFiles() {
		f.Add(uint8(number), file)
	}
	f.Fuzz(func(t *testing.T, number uint8, data []byte) {
		_, _ = Open(encode(&envelope{Version: FormatVersion, Checksum: Hash(data), Body: data}))
		files := sampleFiles()
		files[int(number)%len(files)] = data
		store, err := Open(manifestOf(files))
		require.NoError(t, err)
		for _, file := range files {
			if store.Supply(FileName(Hash(file)), file) != nil {
				return
			}
		}
		view := &View{Store: store}
		for _, word := range view.WithPrefix("") {
			for i, unit := range word.Units {
				word.Row(i)
				assert.Less(t, unit, int32(3))
			}
			view.WordVector(view.Vectors(), word.Key)
			for _, relative := range word.Relatives {
				view.Relative(relative.Number)
			}
		}
		view.EachName("", 0, func(name Name) {
			for _, target := range name.Targets {
				view.Outline().Shape(target.Unit)
				view.Outline().Shape(target.Lead)
			}
		})
		for _, unit := range view.Pairs(PairWordOf("of"), PairWordOf("the")).Units {
			view.Outline().Shape(unit)
		}
		for unit := range int32(3) {
			view.Outline().Weight(unit)
			view.Detail(unit)
			text := view.TextRun(unit).Text(unit)
			for _, span := range text.Code {
				assert.LessOrEqual(t, span.End, len(text.Text))
			}
		}
		assert.Empty(t, view.Missing)
	})
}

func TestOnlyFilesOfEarlierRoundsAreEvicted(t *testing.T) {
	files := sampleFiles()
	store, err := Open(manifestOf(files))
	require.NoError(t, err)
	store.budget = func(int) int { return 0 }
	supply := func(number int) { require.NoError(t, store.Supply(FileName(Hash(files[number])), files[number])) }
	missing := func() []string {
		view := &View{Store: store}
		view.Outline()
		view.Word("remov")
		view.TextRun(0)
		return view.Missing
	}
	for _, number := range []int{0, 5, 3, 4} {
		supply(number)
	}
	assert.Empty(t, missing())
	store.StartRound()
	(&View{Store: store}).TextRun(0)
	supply(7)
	assert.Equal(t, []string{FileName(Hash(files[3]))}, missing())
}
