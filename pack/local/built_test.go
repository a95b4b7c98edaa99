package local_test

import _ "quoth/internal/sitetest"
