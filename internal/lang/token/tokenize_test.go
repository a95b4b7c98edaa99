package token

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withCode removes the backticks from marked and returns the spans that they enclosed.
func withCode(marked string) (text string, code []Span) {
	for i, part := range strings.Split(marked, "`") {
		if i%2 == 1 {
			code = append(code, Span{len(text), len(text) + len(part)})
		}
		text += part
	}
	return text, code
}

func TestTokenizeSplits(t *testing.T) {
	for marked, want := range map[string]string{
		"Use --jobs=4, -v/-V or [-x].":          "Use|--jobs|=|4|,|-v|/|-V|or|[|-x|]|.",
		"It doesn't; it can’t, cannot.":         "It|does|n't|;|it|ca|n’t|,|can|not|.",
		"O'Dowd's users' `rm`'s":                "O'Dowd|'s|users|'|rm|'s",
		"write-ahead non-zero 64-bit and/or":    "write|-|ahead|non-zero|64|-|bit|and|/|or",
		"See https://a.example/x?y=1#z).":       "See|https://a.example/x?y=1#z|)|.",
		"files, e.g. logs, etc.":                "files|,|e.g.|logs|,|etc.",
		"Run `git commit -m` now":               "Run|git commit -m|now",
		"报表可以导出为CSV格式。":                         "报表可以导出为|CSV|格式|。",
		"rm - remove files -- all... a->b >= 2": "rm|-|remove|files|--|all|...|a->b|>=|2",
		"Room\u00a014 costs $5, 10%":            "Room|14|costs|$|5|,|10|%",
		"file(s) 1-5 whats":                     "file|(|s|)|1|-|5|what|s",
	} {
		var got []string
		for _, token := range Tokenize(withCode(marked)) {
			got = append(got, token.Text)
		}
		assert.Equal(t, want, strings.Join(got, "|"))
	}
}

func TestTokenizeKeepsWhole(t *testing.T) {
	for kind, words := range map[Kind]string{
		Name: `--dry-run -v /etc/heron/heron.toml ~/.config/a-b.toml C:\ProgramData\Heron\spool ./run ../x /usr/bin/
			max_shelf_weight glazeTimer kiln.sensors.read() ls(1) ssh-keygen(1) printf(3p) C++ C# f# .NET $HOME *.txt
			build:watch std::vector a@b.example UTF-8 I/O PL/pgSQL x86_64 __init__ \d src/a/b docker-compose.yml`,
		Number: "5432 2.10 v2.1.3 64kB 1,000,000 -1 0x1F 2024-01-31 10:30 1.5GB",
		Word:   "Zürich Zu\u0308rich Re\u00adim\u00adburse SQL re-run привет",
	} {
		for word := range strings.FieldsSeq(words) {
			tokens := Tokenize("("+word+").", nil)
			require.Len(t, tokens, 4, word)
			assert.Equal(t, Token{word, Span{1, 1 + len(word)}, kind}, tokens[1])
		}
	}
}

func TestSentences(t *testing.T) {
	for _, want := range []string{
		"It stops.|It starts!|Does it?|Yes.",
		"Files are kept.|rm removes them.|`ls` lists them.|-v shows more.",
		"Use a pager, e.g. Less, i.e. `less`, etc. and so on.",
		"Tables, views, etc.|The rest follow.",
		"Written by J. R. Smith in C.|The port is newer.",
		"Write plugins in C.|Load them later.",
		"See Fig. 3 and no. 4.|Version 2.1 is out.",
		"1. Open the lid.",
		"Type `a. B` here.|Then stop.",
		"It waits (see below. It may fail) and exits.|(This is rare.)|Retry.",
		"Use . to match and ? to ask... or not.",
		`It says "done." and exits.|It says "done."|Then it exits.`,
		"Use ALTER TABLE ... RENAME with cat [OPTION]... [FILE]...|The name changes.",
		"It waits (for locks, etc.) POSIX style (see below.)|Then it exits.",
		"Pass -v.|Output grows.",
		"备份每天开始。|日志保留三十天。",
	} {
		text, code := withCode(strings.ReplaceAll(strings.ReplaceAll(want, "。|", "。"), "|", " "))
		var got []string
		for _, span := range Sentences(text, code) {
			got = append(got, text[span.Start:span.End])
		}
		assert.Equal(t, strings.ReplaceAll(want, "`", ""), strings.Join(got, "|"))
	}
	assert.Empty(t, Sentences(" \n ", nil))
}

func TestFoldAndBase(t *testing.T) {
	for word, want := range map[string]string{
		"Zürich": "zurich", "Zu\u0308rich": "zurich", "Re\u00adim": "reim", "O’Dowd": "o'dowd", "Straße": "strasse",
		"Việt": "viet", "ＣＳＶ": "csv", "Łódź": "lodz", "ΟΔΌΣ": "οδοσ", "電源ボタン": "電源ボタン",
		"Written": "write", "children": "child", "indices": "index", "left": "left",
	} {
		assert.Equal(t, want, Base(Fold(word)))
	}
}

// requireCover checks that spans are in order and leave out nothing but space.
func requireCover(t *testing.T, text string, spans []Span) {
	t.Helper()
	end := 0
	for _, span := range spans {
		require.LessOrEqual(t, end, span.Start)
		require.Less(t, span.Start, span.End)
		require.Empty(t, strings.TrimFunc(text[end:span.Start], isSpace))
		end = span.End
	}
	require.Empty(t, strings.TrimFunc(text[end:], isSpace))
}

func TestAnEndlessSentenceIsCut(t *testing.T) {
	for _, unit := range []string{"word ", "a", "語"} {
		text := strings.Repeat(unit, MaxSentence) + "end"
		spans := Sentences(text, nil)
		requireCover(t, text, spans)
		for _, span := range spans {
			require.LessOrEqual(t, span.End-span.Start, MaxSentence)
			require.Zero(t, span.Start%len(unit), "a cut falls inside %q", unit)
		}
	}
}

func FuzzTokenize(f *testing.F) {
	for _, seed := range []string{"", "It's `a b`. --x=1 (e.g. C:\\a). 你好。", "a-b'c-d \xff. ` `x", "/a ://b x://"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, marked string) {
		text, code := withCode(strings.ToValidUTF8(marked, "\xff"))
		var spans []Span
		for _, token := range Tokenize(text, code) {
			require.Equal(t, text[token.Start:token.End], token.Text)
			require.Equal(t, Fold(token.Text), Fold(Fold(token.Text)))
			spans = append(spans, token.Span)
		}
		requireCover(t, text, spans)
		requireCover(t, text, Sentences(text, code))
	})
}

func BenchmarkTokenize(b *testing.B) {
	text := strings.Repeat("The server listens on port 5432 (see postgresql.conf), unless --port is given. ", 4)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for _, span := range Sentences(text, nil) {
			Tokenize(text[span.Start:span.End], nil)
		}
	}
}

// BenchmarkLongLine shows that time grows in proportion to the text, whatever it repeats.
func BenchmarkLongLine(b *testing.B) {
	for _, unit := range []string{"a-", "a.", "(", "a. ", "-", "'a", "1,", "\u00ad", "a'a-", "=-a", ".)"} {
		b.Run(unit, func(b *testing.B) {
			text := strings.Repeat(unit, 1<<20/len(unit))
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Sentences(text, nil)
				Tokenize(text, nil)
			}
		})
	}
}
