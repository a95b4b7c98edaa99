package serve_test

import _ "quoth/internal/sitetest"
