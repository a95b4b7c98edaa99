package pipeline

import (
	"quoth/core/internal/question"
	"quoth/core/internal/retrieve"
	"quoth/internal/meaning"
)

// openSite asks for the files that every query needs.
func (r *Run) openSite() {
	r.Outline = r.view.Outline()
	if len(r.Filters) > 0 {
		r.allowed = retrieve.AllowedPages(r.view.Facets(), r.Filters)
	}
}

// analyse understands the question.
func (r *Run) analyse() {
	// Until there is a parser, the words and their synonyms can be fetched.
	r.query = question.Analyse(&r.view, r.Question, question.Options{Typing: r.Typing, Logic: r.Logic, WordsOnly: r.model == nil})
	if r.askForModels(); r.query != nil {
		r.findNamedVersions()
	}
}

func (r *Run) retrieve() {
	r.retriever.Favoured = r.ofNamedVersion
	r.shortlist = r.retriever.Shortlist(r.Outline, r.query, r.allowed, retrieve.Thorough)
}

// nearestPassages is how many passages the question's vector puts forward.
const nearestPassages = 28

// A passage that shares no word with the question must be this close to be
// listed, and closer still where no passage shares one.
const leastCosine, leastCosineAlone = 0.08, 0.2

// widen adds the passages that mean much the same as the question.
func (r *Run) widen() {
	near := &r.near
	near.Vectors, near.Question = r.view.Vectors(), meaning.Of(&r.view, r.query.MeaningKeys)
	if len(r.view.Missing) > 0 {
		return
	}
	near.Scan(&near.Question, near.Vectors)
	passages := int32(len(r.Outline.Passages) - 1)
	near.Nearest = near.Best(near.Nearest, nearestPassages, func(passage int32) bool { return passage < passages && r.retriever.Allows(passage) })
	least, count := float32(leastCosine), 0
	if len(r.shortlist) == 0 {
		least = leastCosineAlone
	}
	for count < len(near.Nearest) && near.Cosine(near.Nearest[count]) >= least {
		count++
	}
	r.shortlist = r.retriever.Extend(near.Nearest[:count])
}

func (r *Run) describe() {
	r.Candidates = r.collector.Describe(&r.view, r.query, &r.retriever, &r.near, r.shortlist)
	for i := range r.Candidates {
		r.Candidates[i].Prior = r.prior(&r.Candidates[i])
	}
}
