//go:build !windows

package main

import "os"

// enableEscapes reports that terminals here obey escape sequences unasked.
func enableEscapes(*os.File) bool { return true }
