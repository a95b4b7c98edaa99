package mlf

// Asks is the kind of a question.
type Asks uint8

// The kinds of question. Each has a row in kinds.
const (
	AsksKeywords Asks = iota
	AsksHow
	AsksDefinition
	AsksAttribute
	AsksWhat
	AsksWhich
	AsksYesNo
	AsksComparison
	AsksWho
	AsksWhen
	AsksWhere
	AsksWhy
	AsksHowMany

	// AsksCount is the number of kinds.
	AsksCount = iota
)

// kinds holds all that follows from a question's kind alone.
var kinds = [AsksCount]struct {
	name  string // as the frames and the ranker's features spell it
	sort  Sort   // what fills its gap, unless the question's words say more
	wants Traits // of which an answer is likely to have one, besides that of its sort
}{
	AsksKeywords:   {name: "keywords"},
	AsksHow:        {name: "how", wants: Procedure | Action},
	AsksDefinition: {name: "definition", sort: SortMeaning, wants: Definition},
	AsksAttribute:  {name: "attribute", sort: SortThing},
	AsksWhat:       {name: "what", sort: SortThing},
	AsksWhich:      {name: "which", sort: SortThing},
	AsksYesNo:      {name: "yesno"},
	AsksComparison: {name: "comparison", wants: Contrast},
	AsksWho:        {name: "who", sort: SortPerson},
	AsksWhen:       {name: "when", sort: SortTime},
	AsksWhere:      {name: "where", sort: SortPlace},
	AsksWhy:        {name: "why", sort: SortReason},
	AsksHowMany:    {name: "howmany", sort: SortCount},
}

// AsksNames names each kind of question.
var AsksNames = func() (names [AsksCount]string) {
	for asks, kind := range kinds {
		names[asks] = kind.name
	}
	return names
}()

// String names the kind of question, such as "how" or "definition".
func (a Asks) String() string { return AsksNames[a] }
