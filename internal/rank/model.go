package rank

import (
	"errors"
	"math"
	"slices"
	"strings"
)

// JurySize is how many networks judge the finalists. They differ only in their
// random seeds, and their mean score ranks better than any one's.
const JurySize = 3

// Finalists is how many candidates the screen lets through to be proved.
const Finalists = 16

// Model is a trained ranker.
type Model struct {
	Schema *Schema
	Screen *Network
	Jury   []*Network
	// Key chooses among the sentences of one passage.
	Key *Network
	// Confidence is the chance that a result helps, and Absence that the site does not cover the question.
	Confidence, Absence *Head
	// Untrained names the features that the model's file had no weights for. They count for nothing.
	Untrained []string
}

// NewModel returns a model of zeros.
func NewModel(schema *Schema) *Model {
	m := &Model{Schema: schema, Screen: NewNetwork(schema, 1), Key: NewNetwork(schema, 2), Confidence: NewHead(schema), Absence: NewHead(schema)}
	for range JurySize {
		m.Jury = append(m.Jury, NewNetwork(schema, 2))
	}
	return m
}

func (m *Model) rows(order *ordering) [][]float32 {
	rows := m.Screen.rows(order)
	for _, juror := range m.Jury {
		rows = append(rows, juror.rows(order)...)
	}
	return slices.Concat(rows, m.Key.rows(order), m.Confidence.rows(order), m.Absence.rows(order))
}

// steps is how many values a weight can take between two whole numbers.
const steps = 128

// Round returns a weight as the model's file would hold it.
func Round(weight float32) float32 { return float32(math.Round(float64(weight*steps))) / steps }

// Encode returns the model's file: a line of names for each of the schema's
// lists, separated by tabs, and then each weight as a little-endian int16 of steps.
func (m *Model) Encode() []byte {
	var data []byte
	var order ordering
	for i, list := range m.Schema.lists() {
		data = append(append(data, strings.Join(list.Names, "\t")...), '\n')
		*order.lists()[i] = upTo(len(list.Names))
	}
	for _, row := range m.rows(&order) {
		for _, weight := range row {
			count := int32(Round(weight) * steps)
			data = append(data, byte(count), byte(count>>8))
		}
	}
	return data
}

var errWrongSize = errors.New("the ranker's weights do not fit its networks; train it again")

// Decode reads what Encode wrote, and gives each weight to the feature of its name.
func Decode(data string, schema *Schema) (*Model, error) {
	if !schema.fits() {
		return nil, errors.New("there are more features than the vectors of package rank have room for")
	}
	m := NewModel(schema)
	var order ordering
	for i, list := range schema.lists() {
		var line string
		line, data, _ = strings.Cut(data, "\n")
		stored := strings.Split(line, "\t")
		for _, name := range stored {
			place := slices.Index(list.Names, name)
			if place < 0 {
				return nil, errors.New(`the ranker has weights for "` + name + `", which is no feature; train it again`)
			}
			*order.lists()[i] = append(*order.lists()[i], place)
		}
		for _, name := range list.Names {
			if !slices.Contains(stored, name) {
				m.Untrained = append(m.Untrained, name)
			}
		}
	}
	for _, row := range m.rows(&order) {
		if len(data) < 2*len(row) {
			return nil, errWrongSize
		}
		for i := range row {
			row[i] = float32(int16(data[0])|int16(data[1])<<8) / steps
			data = data[2:]
		}
	}
	if data != "" {
		return nil, errWrongSize
	}
	return m, nil
}
