// Package order sorts the engine's lists. Package slices would put a copy of its
// sorts into the download for each type of item.
package order

import "slices"

// Sort is slices.SortStableFunc. It sorts the items' places, and moves each item once.
func Sort[T any](items []T, compare func(a, b *T) int) {
	var room [128]int32
	from := places(room[:0], len(items), func(a, b int32) int { return compare(&items[a], &items[b]) })
	for first := range from {
		item, at := items[first], first
		for int(from[at]) != first {
			next := int(from[at])
			items[at], from[at], at = items[next], int32(at), next
		}
		items[at], from[at] = item, int32(at)
	}
}

// places returns the numbers up to count, in order.
func places(list []int32, count int, compare func(a, b int32) int) []int32 {
	for i := range int32(count) {
		list = append(list, i)
	}
	slices.SortFunc(list, func(a, b int32) int {
		if order := compare(a, b); order != 0 {
			return order
		}
		return int(a - b)
	})
	return list
}
