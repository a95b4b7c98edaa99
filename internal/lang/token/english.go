package token

import (
	"strings"
	"sync"
)

// This file holds what the tokenizer knows about English words.

// abbreviation says how a word before a period bears on the end of a sentence.
type abbreviation uint8

const (
	notAbbreviated abbreviation = iota
	neverFinal                  // e.g.
	maybeFinal                  // etc.
	alsoWord                    // no. and min., which are abbreviations only before some words
)

func abbreviationOf(word string) abbreviation {
	var lower [6]byte
	if len(word) > len(lower) {
		return notAbbreviated
	}
	for i := range len(word) {
		lower[i] = word[i] | 0x20 // leaves periods as they are
	}
	switch string(lower[:len(word)]) {
	case "e.g", "i.e", "eg", "ie", "cf", "vs", "viz", "mr", "mrs", "dr", "prof", "approx", "resp", "incl",
		"excl", "esp", "avg", "a.k.a", "w.r.t", "z.b", "bzw":
		return neverFinal
	case "etc", "al", "inc", "ltd", "corp", "jr", "sr", "a.m", "p.m", "u.s", "u.k", "u.s.a", "ph.d", "n.b", "dept":
		return maybeFinal
	case "no", "nos", "fig", "figs", "sec", "sect", "ch", "chap", "vol", "p", "pp", "eq", "ver", "rev", "ref",
		"min", "max", "ca", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec":
		return alsoWord
	}
	return notAbbreviated
}

// keepsPeriod reports whether a period after word is part of it.
func keepsPeriod(word string) bool {
	kind := abbreviationOf(word)
	return kind == neverFinal || kind == maybeFinal
}

// isBoundPrefix reports whether a hyphen after word stays inside the token, as in "non-zero".
func isBoundPrefix(word string) bool {
	switch strings.ToLower(word) {
	case "e", "anti", "bi", "co", "de", "inter", "intra", "mid", "mis", "multi", "non", "pre", "re", "semi", "sub", "un":
		return true
	}
	return false
}

// fusedTail returns the length of the second word in "cannot" and in
// contractions typed without their apostrophe, or zero.
func fusedTail(word string) int {
	switch word {
	case "cannot", "Cannot":
		return len("not")
	case "dont", "doesnt", "didnt", "cant", "wont", "isnt", "arent", "wasnt", "shouldnt", "couldnt", "wouldnt":
		return len("nt")
	case "whats", "Whats", "wheres", "thats":
		return len("s")
	}
	return 0
}

// opensSentence reports whether a capitalised word is far more likely to begin
// a sentence than to be a surname after an initial.
func opensSentence(word string) bool {
	switch word {
	case "A", "An", "The", "This", "That", "These", "Those", "It", "Its", "If", "In", "On", "For", "To", "When",
		"You", "We", "They", "There", "See", "Use", "Note", "By", "As", "Each", "All", "Any", "However", "But",
		"Otherwise", "Also", "Some", "With", "Thus", "Then", "So", "Only", "Since", "Because", "Most", "No":
		return true
	}
	return false
}

// irregular lists base forms, each with the inflections that no suffix rule
// undoes. Forms that are common words in their own right (left, bound, bit) are not here.
const irregular = `be am is are was were been being 'm 're,have has had having 've,do does did done doing,
go goes went gone,not n't,will 'll,arise arose arisen,become became,begin began begun,bend bent,blow blew blown,
break broke broken,bring brought,build built,buy bought,catch caught,choose chose chosen,come came,deal dealt,
dig dug,draw drew drawn,drink drank drunk,drive drove driven,eat ate eaten,fall fell fallen,feed fed,feel felt,
fight fought,find found,fly flew flown,forbid forbade forbidden,forget forgot forgotten,freeze froze frozen,
get got gotten,give gave given,grow grew grown,hang hung,hear heard,hide hid hidden,hold held,keep kept,
know knew known,lay laid,lead led,learn learnt,lend lent,lose lost,make made,mean meant,meet met,
mistake mistook mistaken,overcome overcame,override overrode overridden,overrun overran,
overwrite overwrote overwritten,pay paid,rebuild rebuilt,redo redid redone,redraw redrew redrawn,
rerun reran,resend resent,rewind rewound,rewrite rewrote rewritten,ride rode ridden,ring rang rung,rise risen,
run ran,say said,see saw seen,seek sought,sell sold,send sent,shake shook shaken,show shown,
shrink shrank shrunk,sing sang sung,sink sank sunk,sit sat,sleep slept,slide slid,speak spoke spoken,speed sped,
spend spent,spin spun,stand stood,steal stole stolen,stick stuck,strike struck,sweep swept,swim swam,
take took taken,teach taught,tear tore torn,tell told,think thought,throw threw thrown,undergo underwent undergone,
understand understood,undo undid undone undoes,unwind unwound,wake woke woken,wear wore worn,win won,
withdraw withdrew withdrawn,withhold withheld,write wrote written,
child children,man men,woman women,person people,foot feet,tooth teeth,mouse mice,index indices,matrix matrices,
vertex vertices,appendix appendices,analysis analyses,parenthesis parentheses,hypothesis hypotheses,
ellipsis ellipses,criterion criteria,phenomenon phenomena,schema schemata,corpus corpora,radius radii,
half halves,shelf shelves,knife knives,wife wives,alias aliases,bus buses,status statuses`

var bases = sync.OnceValue(func() map[string]string {
	table := make(map[string]string, 256)
	for entry := range strings.SplitSeq(irregular, ",") {
		forms := strings.Fields(entry)
		for _, form := range forms[1:] {
			table[form] = forms[0]
		}
	}
	return table
})

// Base undoes an irregular inflection of a folded word: written gives write,
// and children gives child. It returns any other word as it is.
func Base(folded string) string {
	if base, ok := bases()[folded]; ok {
		return base
	}
	return folded
}
