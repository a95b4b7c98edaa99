package question

import (
	"strings"
	"sync"

	"quoth/internal/lang/token"
)

// oppositeWords are the common pairs that no prefix gives away.
const oppositeWords = `start/stop open/close show/hide add/remove add/delete create/delete create/drop read/write
import/export input/output upload/download upgrade/downgrade maximum/minimum max/min maximum/min max/minimum
first/last before/after upper/lower uppercase/lowercase left/right old/new older/newer oldest/newest large/small
larger/smaller largest/smallest big/small bigger/smaller long/short longer/shorter high/low higher/lower
highest/lowest increase/decrease increase/reduce ascending/descending include/exclude allow/deny accept/reject
grant/revoke send/receive sender/recipient incoming/outgoing inbound/outbound client/server local/remote
public/private parent/child source/destination request/response true/false success/failure forward/backward
previous/next login/logout attach/detach push/pop keep/discard absolute/relative internal/external hard/soft
horizontal/vertical width/height row/column begin/end start/end stdin/stdout synchronous/asynchronous`

var oppositePairs = sync.OnceValue(func() map[[2]string]bool {
	pairs := map[[2]string]bool{}
	for pair := range strings.FieldsSeq(oppositeWords) {
		first, second, _ := strings.Cut(pair, "/")
		first, second = token.Key(first), token.Key(second)
		pairs[[2]string{first, second}], pairs[[2]string{second, first}] = true, true
	}
	return pairs
})

// areOpposite reports whether two keys are a pair such as "enable" and "disable".
// Those occur in the same contexts, so a learned table takes them for the same.
func areOpposite(a, b string) bool {
	return undoes(a, b) || undoes(b, a) || oppositePairs()[[2]string{a, b}]
}

func undoes(key, other string) bool {
	for _, prefix := range [...]string{"un", "dis", "de", "non", "in"} {
		if rest, ok := strings.CutPrefix(key, prefix); ok && (rest == other || rest == strings.TrimPrefix(other, "en")) {
			return true
		}
	}
	return false
}
