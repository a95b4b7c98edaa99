package main

import (
	"cmp"
	_ "embed" // for the allowances
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"quoth/internal/lang/lexicon"
)

// measureDefaults asks for each default of a file whose lines are a question, the
// true value, its unit and what the manual says if that is something else, parted by tabs.
func measureDefaults(s *session, sets []string) error {
	for _, set := range sets {
		manual, path, _ := strings.Cut(set, "=")
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var all, stated defaultScores
		for line := range strings.Lines(string(data)) {
			columns := append(strings.Split(strings.TrimSuffix(line, "\n"), "\t"), "", "", "")
			question, truth, unit := columns[0], columns[1], columns[2]
			reply, err := s.ask(manual, question, true)
			if err != nil {
				return err
			}
			given := ""
			if reply.Answered {
				given = reply.Results[0].Short
			}
			all.add(given, truth, unit)
			name := strings.TrimSuffix(question[strings.LastIndex(question, " ")+1:], "?")
			if own, differs := allowances()[manual+" "+name]; differs {
				truth = own
			}
			if columns[3] != "" {
				truth = columns[3]
			}
			if truth == unstated && given == "" || truth == unknown {
				continue
			}
			if !stated.add(given, truth, unit) {
				s.miss(truth+" "+unit, question, reply)
			}
		}
		fmt.Fprintf(s.out, "%s, all: %v\n%s, with allowances: %v\n", manual, all, manual, stated)
	}
	return nil
}

type defaultScores struct{ right, wrong ratio }

func (d *defaultScores) add(given, truth, unit string) (isRight bool) {
	isRight = given != "" && isSameValue(given, truth, unit)
	d.right.add(isRight)
	d.wrong.add(given != "" && !isRight)
	return isRight
}

func (d defaultScores) String() string { return fmt.Sprintf("right %v, wrong %v", d.right, d.wrong) }

//go:embed allowances.tsv
var allowancesFile string

// The allowances for a default that the manual does not give, and for one that it may give only in prose.
const unstated, unknown = "-", "?"

// allowances gives, by manual and name, what the manual says where that is not the program's own value.
var allowances = sync.OnceValue(func() map[string]string {
	values := map[string]string{}
	for line := range lexicon.Lines(allowancesFile) {
		columns := strings.Split(line, "\t")
		for name := range strings.FieldsSeq(columns[2]) {
			values[columns[0]+" "+name] = columns[1]
		}
	}
	return values
})

// sameWords are the ways to write one value.
var sameWords = [][]string{
	{"on", "true", "enabled"}, {"off", "false", "disabled"}, {"", "empty", "empty string", "empty list", "unset", "blank"},
}

func isSameValue(given, truth, unit string) bool {
	bare := func(value string) string {
		return strings.ToLower(strings.Trim(strings.TrimPrefix(value, "b'"), `'" `))
	}
	given, truth = bare(given), bare(truth)
	isBoth := func(words []string) bool { return slices.Contains(words, given) && slices.Contains(words, truth) }
	if given == truth || slices.ContainsFunc(sameWords, isBoth) {
		return true
	}
	amount, ownUnit, isNumber := quantityOf(given)
	wanted, _, isTrueNumber := quantityOf(truth)
	if size, own := sizeOf(unit), sizeOf(ownUnit); size > 0 && own > 0 {
		amount *= own / size
	}
	return isNumber && isTrueNumber && math.Abs(amount-wanted) <= 1e-9*math.Abs(wanted)
}

var (
	quantity    = regexp.MustCompile(`^(-?0[xo][0-9a-f]+|-?[0-9][0-9.,]*(?:e-?[0-9]+)?|[a-z]+) ?(thousand|million|billion)? ?([a-z]*)$`)
	numberWords = strings.Fields("zero one two three four five six seven eight nine ten")
	multiples   = map[string]float64{"": 1, "thousand": 1e3, "million": 1e6, "billion": 1e9}
	sizes       = map[string]float64{
		"b": 1, "byte": 1, "kb": 1 << 10, "kilobyte": 1 << 10, "8kb": 8 << 10, "mb": 1 << 20, "megabyte": 1 << 20, "gb": 1 << 30, "gigabyte": 1 << 30,
		"ms": 1, "millisecond": 1, "s": 1e3, "second": 1e3, "m": 6e4, "min": 6e4, "minute": 6e4, "h": 36e5, "hour": 36e5, "d": 864e5, "day": 864e5,
	}
)

func quantityOf(text string) (amount float64, unit string, ok bool) {
	parts := quantity.FindStringSubmatch(text)
	if parts == nil {
		return 0, "", false
	}
	amount, err := strconv.ParseFloat(strings.ReplaceAll(parts[1], ",", ""), 64)
	if whole, wholeErr := strconv.ParseInt(parts[1], 0, 64); wholeErr == nil {
		amount, err = float64(whole), nil
	} else if word := slices.Index(numberWords, parts[1]); word >= 0 {
		amount, err = float64(word), nil
	}
	return amount * multiples[parts[2]], parts[3], err == nil
}

func sizeOf(unit string) float64 {
	unit = strings.ToLower(unit)
	return cmp.Or(sizes[unit], sizes[strings.TrimSuffix(unit, "s")])
}
