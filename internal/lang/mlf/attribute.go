package mlf

import (
	"quoth/internal/fact"
	"quoth/internal/lang/token"
)

// findAttribute notes which fact about an entry a question asks for, and the tokens that say so.
func (b *builder) findAttribute(q *Question) {
	for attribute := fact.Default; attribute < fact.Who; attribute++ {
		if !b.mayAskFor(q, attribute) || q.Attribute != fact.None && attributeRanks[attribute] < attributeRanks[q.Attribute] {
			continue
		}
		for i := range b.len() {
			wordAt := func(offset int) string { return b.wordAt(i + int32(offset)) }
			if length := b.lists.Phrase(attributeLists[attribute], wordAt); length > 0 && b.words[i].Kind == token.Word && b.isAsked(q, attribute, i) {
				q.Attribute, q.AttributeAt = attribute, [2]int{int(i), int(i) + length}
				break
			}
		}
	}
}

var attributeLists = func() (lists [fact.Count]string) {
	for attribute, name := range fact.Names {
		lists[attribute] = "asks-" + name
	}
	return lists
}()

// attributeRanks settle "the default unit", "the default maximum" and "the return type".
var attributeRanks = [fact.Count]int{fact.Returns: 1, fact.Raises: 1, fact.Default: 2, fact.Unit: 3, fact.Since: 3, fact.Deprecated: 4, fact.ReplacedBy: 5}

func (b *builder) mayAskFor(q *Question, attribute fact.Attribute) bool {
	asksVersion := q.Asks == AsksWhen || q.Focus == "version" || q.Focus == "release"
	switch {
	case attribute == fact.Since:
		return asksVersion
	case attribute == fact.Deprecated && asksVersion:
		return true
	case q.Asks == AsksYesNo:
		return attribute == fact.Default || attribute == fact.Deprecated
	case q.Asks == AsksKeywords || q.Asks == AsksHowMany || q.Asks == AsksWhere:
		return attribute == fact.Default || attribute == fact.Maximum && q.Asks != AsksWhere
	}
	return q.Sort != NoSort && q.Sort != SortEntry && q.Sort != SortPerson && q.Sort != SortReason && q.Asks != AsksWhen ||
		attribute == fact.Raises && q.Focus == "exception" || attribute == fact.ReplacedBy && q.Asks == AsksWhat
}

// isAsked tells "What does it return?" from "What returns the size?", and "its type" from "what type of lock".
func (b *builder) isAsked(q *Question, attribute fact.Attribute, i int32) bool {
	if b.wordAt(i-1) == "of" && b.hasWord("default") {
		return b.wordAt(i) == "default" && q.Attribute != fact.Default // "the default of limit"
	}
	switch attribute {
	case fact.Returns, fact.Raises:
		return b.gap == absent || b.nodes[i].subject != b.gap || b.nodes[i].has(passive)
	case fact.Type:
		return (int(i) != q.Asking+1 || b.wordAt(i+1) != "of") && !EndsLikePlural(b.words[i].Text)
	case fact.Since:
		return b.nodes[i].object == absent || b.nodes[i].has(passive) || q.Asks != AsksWhen
	}
	return true
}
