package answer

import "quoth/internal/jsonout"

// AppendJSON appends the reply as every interface gives it.
func (r *Reply) AppendJSON(data []byte) []byte {
	w := &jsonout.Writer{Data: data}
	w.Open('{')
	w.OptionalString("id", r.ID)
	w.Field("answered").Bool(r.Answered)
	w.Field("verdict").String(r.Verdict)
	jsonout.List(w.Field("results"), r.Results, func(result Result) { result.write(w) })
	w.OptionalString("form", r.Form)
	w.Close('}')
	return w.Data
}

func (r *Result) write(w *jsonout.Writer) {
	w.Open('{')
	w.Field("text").String(r.Text)
	w.Field("short").String(r.Short)
	w.OptionalString("yesNo", r.YesNo)
	w.Field("page").String(r.Page)
	w.Field("url").String(r.URL)
	w.Field("title").String(r.Title)
	jsonout.List(w.Field("headings"), r.Headings, w.String)
	w.Field("label").String(r.Label)
	w.Field("stage").String(r.Stage)
	w.Field("confidence").Fraction(r.Confidence)
	jsonout.List(w.Field("highlights"), r.Highlights, func(h Highlight) {
		w.Open('{')
		w.Field("start").Int(h.Start)
		w.Field("end").Int(h.End)
		w.Field("weight").Fraction(h.Weight)
		w.Close('}')
	})
	w.Field("kind").String(r.Kind)
	w.Field("passage").String(r.Passage)
	jsonout.List(w.Field("parts"), r.Parts, func(part Part) { part.write(w) })
	writeInlineCode(w, r.InlineCode)
	w.OptionalString("column", r.Column)
	w.OptionalString("before", r.Before)
	w.OptionalString("after", r.After)
	w.OptionalString("code", r.Code)
	jsonout.OptionalList(w, "steps", r.Steps, w.String)
	if len(r.Meta) > 0 {
		jsonout.Map(w.Field("meta"), r.Meta, w.String)
	}
	if len(r.Filters) > 0 {
		jsonout.Map(w.Field("filters"), r.Filters, func(values []string) { jsonout.List(w, values, w.String) })
	}
	jsonout.OptionalList(w, "proof", r.Proof, func(step Step) { writeStep(w, step) })
	jsonout.OptionalList(w, "checks", r.Checks, func(c Check) {
		w.Open('{')
		w.Field("check").String(c.Check)
		w.Field("passed").Bool(c.Passed)
		w.Field("detail").String(c.Detail)
		w.Close('}')
	})
	jsonout.OptionalList(w, "score", r.Score, func(c Contribution) {
		w.Open('{')
		w.Field("feature").String(c.Feature)
		w.Field("added").Fraction(c.Added)
		w.Close('}')
	})
	w.Close('}')
}

func writeInlineCode(w *jsonout.Writer, spans [][2]int) {
	jsonout.OptionalList(w, "inlineCode", spans, func(span [2]int) { jsonout.List(w, span[:], w.Int) })
}

func (p *Part) write(w *jsonout.Writer) {
	w.Open('{')
	w.Field("kind").String(p.Kind)
	w.Field("text").String(p.Text)
	w.OptionalString("whole", p.Whole)
	if p.Starts {
		w.Field("starts").Bool(true)
	}
	if p.Key {
		w.Field("key").Bool(true)
	}
	w.OptionalString("column", p.Column)
	writeInlineCode(w, p.InlineCode)
	w.Close('}')
}

func writeStep(w *jsonout.Writer, s Step) {
	w.Open('{')
	w.Field("goal").String(s.Goal)
	w.OptionalString("fact", s.Fact)
	w.Field("asked").String(s.Asked)
	w.OptionalString("found", s.Found)
	w.Field("match").String(s.Match)
	w.OptionalString("where", s.Where)
	jsonout.OptionalList(w, "bindings", s.Bindings, w.String)
	w.Close('}')
}
