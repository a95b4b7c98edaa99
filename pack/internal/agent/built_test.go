package agent_test

import _ "quoth/internal/sitetest"
