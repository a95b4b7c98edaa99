package pack_test

import _ "quoth/internal/sitetest"
