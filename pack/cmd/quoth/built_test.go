package main

import _ "quoth/internal/sitetest"
