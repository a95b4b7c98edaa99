// Command proofs measures what the check and the facts add. It trains nothing.
//
//	go run ./pack/train/proofs -bundles DIR cards MANUAL=QUESTIONS.jsonl...
//	go run ./pack/train/proofs -bundles DIR pairs
//	go run ./pack/train/proofs -bundles DIR yesno
//	go run ./pack/train/proofs -bundles DIR defaults MANUAL=TRUTH.tsv...
//
// DIR holds a bundle for each manual, under the manual's name. With -tags lax,
// unification always succeeds. settings.sh and signatures.py print the true defaults.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
)

// measures are the commands, each of which writes its figures to the session.
var measures = map[string]func(s *session, arguments []string) error{
	"cards": measureCards, "pairs": measurePairs, "yesno": measureYesNo, "defaults": measureDefaults,
}

func main() {
	s := &session{out: os.Stdout, misses: io.Discard}
	flag.StringVar(&s.folder, "bundles", "", "the folder that holds a bundle for each manual")
	listsMisses := flag.Bool("misses", false, "also list what went wrong")
	flag.Parse()
	log.SetFlags(0)
	measure := measures[flag.Arg(0)]
	if s.folder == "" || measure == nil {
		log.Fatal("give -bundles and one of cards, pairs, yesno and defaults")
	}
	if *listsMisses {
		s.misses = os.Stdout
	}
	if err := measure(s, flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

// ratio counts the cases in which something is so.
type ratio struct{ so, all int }

func (r *ratio) add(isSo bool) {
	if r.all++; isSo {
		r.so++
	}
}

func (r ratio) String() string {
	return fmt.Sprintf("%d of %d (%.1f%%)", r.so, r.all, 100*float64(r.so)/float64(max(r.all, 1)))
}
