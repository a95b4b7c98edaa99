package serve

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// OwnHostOnly refuses requests for another host if address is a loopback one.
// Any web page can point a name of its own at this machine, and would then be
// allowed to read what is served. name is one more name that the server has.
func OwnHostOnly(handler http.Handler, address net.Addr, name string) http.Handler {
	if listening, err := netip.ParseAddrPort(address.String()); err != nil || !listening.Addr().IsLoopback() {
		return handler
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The port is not compared, since a tunnel may change it.
		host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: r.Host}).Hostname()), ".")
		literal, err := netip.ParseAddr(host)
		if host == "localhost" || strings.EqualFold(host, name) || err == nil && literal.IsLoopback() {
			handler.ServeHTTP(w, r)
			return
		}
		http.Error(w, "This server answers only to localhost. Start it with --host 0.0.0.0 to allow other names.", http.StatusForbidden)
	})
}
