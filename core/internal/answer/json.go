package answer

import "quoth/internal/jsonout"

// AppendJSON appends the reply as every interface gives it.
func (r *Reply) AppendJSON(data []byte) []byte {
	w := &jsonout.Writer{Data: data}
	w.Open('{')
	w.OptionalString("id", r.ID)
	w.Field("answered").Bool(r.Answered)
	jsonout.List(w.Field("results"), r.Results, func(result Result) { result.write(w) })
	w.OptionalString("form", r.Form)
	w.Close('}')
	return w.Data
}

func (r *Result) write(w *jsonout.Writer) {
	w.Open('{')
	w.Field("text").String(r.Text)
	w.Field("short").String(r.Short)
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
	jsonout.OptionalList(w, "inlineCode", r.InlineCode, func(span [2]int) { jsonout.List(w, span[:], w.Int) })
	w.OptionalString("column", r.Column)
	w.OptionalString("before", r.Before)
	w.OptionalString("after", r.After)
	w.OptionalString("code", r.Code)
	jsonout.OptionalList(w, "steps", r.Steps, w.String)
	if len(r.Meta) > 0 {
		jsonout.Map(w.Field("meta"), r.Meta, w.String)
	}
	jsonout.OptionalList(w, "proof", r.Proof, func(step Step) { step.write(w) })
	jsonout.OptionalList(w, "score", r.Score, func(c Contribution) {
		w.Open('{')
		w.Field("feature").String(c.Feature)
		w.Field("added").Fraction(c.Added)
		w.Close('}')
	})
	w.Close('}')
}

func (s *Step) write(w *jsonout.Writer) {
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
