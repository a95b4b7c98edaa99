package eval

import (
	"fmt"
	"slices"
	"strings"

	"quoth/core"
	"quoth/internal/wording"
)

// PinOutcome is how one pinned question fared.
type PinOutcome struct {
	Question string `json:"question"`
	// Fault is empty if the pin holds.
	Fault string `json:"fault,omitempty"`
}

// Pins are the outcomes of a bundle's pins.
type Pins []PinOutcome

// PinReport is a report on nothing but the pins.
type PinReport struct {
	Pins `json:"pins"`
}

// CheckPins asks each pinned question, and looks for pins that word one question
// differently and answer it differently, since a reader would get either.
func CheckPins(pins []core.Pin, ask Asker) (Pins, error) {
	var outcomes Pins
	read := make([]wording.Question, len(pins))
	answers := make([]Answer, len(pins))
	byWords := map[string][]int{}
	for i, pin := range pins {
		reply, err := ask(pin.Question)
		if err != nil {
			return nil, err
		}
		outcome := PinOutcome{Question: pin.Question}
		if reply.Answered {
			answers[i] = Answer{reply.Results[0].Page, reply.Results[0].Text}
		}
		read[i] = wording.Read(pin.Question)
		var keys []string
		for _, word := range read[i].Words {
			keys = append(keys, word.Key)
		}
		slices.Sort(keys)
		words := strings.Join(keys, " ")
		for _, j := range byWords[words] {
			if answers[j] != answers[i] && read[i].AsksAlike(&read[j]) && !wording.Pair(&read[i], &read[j]).Contradicts() {
				outcome.Fault = fmt.Sprintf("asks the same as %q, which is pinned to another sentence", pins[j].Question)
			}
		}
		if !answers[i].isOn(pin.Page) || !strings.Contains(wording.Spaced(answers[i].Text), wording.Spaced(pin.Text)) {
			outcome.Fault = "is not answered by its sentence"
		}
		byWords[words], outcomes = append(byWords[words], i), append(outcomes, outcome)
	}
	return outcomes, nil
}

// Broken counts the pins that do not hold.
func (p Pins) Broken() (count int) {
	for _, outcome := range p {
		if outcome.Fault != "" {
			count++
		}
	}
	return count
}

// Text lists the pins that do not hold, and counts those that do.
func (p Pins) Text() string {
	if len(p) == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%-19s %d of %d hold\n", "pinned questions", len(p)-p.Broken(), len(p))
	for _, outcome := range p {
		if outcome.Fault != "" {
			fmt.Fprintf(&out, "  \"%s\" %s\n", printable(outcome.Question), printable(outcome.Fault))
		}
	}
	return out.String()
}
