package parse

// Entry returns what the model's lexicon knows of a folded word.
func (m *Model) Entry(folded string) Entry { return m.lexicon.find(hash(folded)) }
