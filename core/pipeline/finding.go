package pipeline

import (
	"quoth/core/internal/question"
	"quoth/core/internal/retrieve"
)

// analyse understands the question. It also asks for the files that every
// question needs, so that they come in the same round as its words.
func (r *Run) analyse() {
	r.Outline = r.view.Outline()
	if len(r.Filters) > 0 {
		r.allowed = retrieve.AllowedPages(r.view.Facets(), r.Filters)
	}
	r.query = question.Analyse(&r.view, r.Question, question.Options{Typing: r.Typing, Logic: r.Logic})
	if r.query != nil {
		r.findNamedVersions()
	}
}

func (r *Run) retrieve() {
	r.retriever.Favoured = r.ofNamedVersion
	r.shortlist = r.retriever.Shortlist(r.Outline, r.query, r.allowed)
}

func (r *Run) describe() {
	r.Candidates = r.collector.Describe(&r.view, r.query, &r.retriever, r.shortlist)
	for i := range r.Candidates {
		r.Candidates[i].Prior = r.prior(&r.Candidates[i])
	}
}
