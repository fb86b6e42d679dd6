package app

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"larder/budget"
	"larder/internal/kitchen/language"
	"larder/internal/web/fetch"
	"larder/internal/web/search"
	"larder/revalidate"
)

// maxBudget keeps an answer within the server's write timeout.
const maxBudget = time.Minute

// Settings are the flags of larder serve.
type Settings struct {
	Data     string `default:"larder-data" placeholder:"DIR" group:"Storage" help:"Folder for the bbolt file and generated keys (default: ${default})."`
	Postgres string `placeholder:"URL" group:"Storage" help:"Keep everything in PostgreSQL, which replicas can share."`

	APIKey         []string `placeholder:"KEY" group:"Access" help:"Key for /v1. Give several to rotate. Generated when absent."`
	AdminKey       []string `placeholder:"KEY" group:"Access" help:"Key for /admin and /metrics. Give several to rotate. Generated when absent."`
	TrustedProxies []Range  `placeholder:"CIDR" group:"Access" help:"Proxies whose X-Forwarded-For names the client."`
	CorsOrigins    []string `placeholder:"ORIGIN" group:"Access" help:"Origins whose web pages may call /v1, such as https://app.example, or * for any."`

	PublicURL           string `placeholder:"URL" group:"Identity" help:"Where publishers reach this server. It goes into the User-Agent and signatures."`
	Contact             string `placeholder:"ADDRESS" group:"Identity" help:"E-mail address or URL shown to publishers."`
	BotName             string `default:"Larder" group:"Identity" help:"Start of the three agents' names."`
	SigningKey          string `placeholder:"FILE" group:"Identity" help:"Ed25519 private key, as PEM or JWK. Generated when absent."`
	SignatureDictionary bool   `group:"Identity" help:"Send Signature-Agent in its dictionary form."`
	NotifyURL           string `placeholder:"URL" group:"Identity" help:"Webhook for each new removal request."`

	Language          string        `default:"en" placeholder:"CODE" group:"Finding recipes" help:"The language of a cook who names none, such as de."`
	Country           string        `placeholder:"CODE" group:"Finding recipes" help:"The market that search providers search, such as AT. By default it follows the language."`
	SearxngURL        string        `placeholder:"URL" group:"Finding recipes" help:"Base URL of a SearXNG instance."`
	BraveKey          string        `placeholder:"KEY" group:"Finding recipes" help:"Brave Search API key."`
	DailyPaidSearches int           `default:"1000" group:"Finding recipes" help:"Most Brave searches in a UTC day."`
	Sites             []string      `placeholder:"SITE" group:"Finding recipes" help:"Find dishes in the sitemaps of these domains or site URLs."`
	Feeds             []string      `placeholder:"URL" sep:"," group:"Finding recipes" help:"Follow these feeds or sites."`
	FeedInterval      time.Duration `default:"1h" group:"Finding recipes" help:"Time between polls of a feed."`
	YoutubeKey        string        `placeholder:"KEY" group:"Finding recipes" help:"YouTube Data API key, for importing from videos."`

	AllowNetwork      []Range       `placeholder:"CIDR" group:"Limits" help:"Also fetch from this range, on any port."`
	Proxy             string        `placeholder:"URL" group:"Limits" help:"Reach the internet through this proxy, which must then guard addresses."`
	MaxFetches        int           `default:"${max_fetches}" group:"Limits" help:"Most requests to publishers in flight at once."`
	UserDailySearches int           `default:"${user_daily_searches}" group:"Limits" help:"Most web searches that one token's user may cause in a day."`
	UserDailyFetches  int           `default:"${user_daily_fetches}" group:"Limits" help:"Most fetches that one token's user may cause in a day."`
	Budget            time.Duration `default:"${budget}" group:"Limits" help:"Time for one request."`
	RobotsMaxAge      time.Duration `default:"${robots_max_age}" group:"Limits" help:"How long a robots.txt is relied on. It can only be shortened."`
	PageMaxAge        time.Duration `default:"${page_max_age}" group:"Limits" help:"Age at which a served copy's page is checked."`
}

// Defaults gives the flags the values that the packages declare.
var Defaults = kong.Vars{
	"max_fetches":         fmt.Sprint(fetch.DefaultInFlight),
	"user_daily_searches": fmt.Sprint(budget.DefaultDailySearches),
	"user_daily_fetches":  fmt.Sprint(budget.DefaultDailyFetches),
	"budget":              budget.DefaultTime.String(),
	"robots_max_age":      fetch.MaxRobotsAge.String(),
	"page_max_age":        revalidate.DefaultPageMaxAge.String(),
}

// DefaultSettings returns the settings of a server that was given no flag.
func DefaultSettings() (s Settings, err error) {
	err = kong.ApplyDefaults(&s, Defaults)
	return s, err
}

// Range is a CIDR range, or one address.
type Range struct{ netip.Prefix }

// UnmarshalText reads "10.0.0.0/8" or "10.1.2.3".
func (r *Range) UnmarshalText(text []byte) (err error) {
	typed := strings.TrimSpace(string(text))
	if address, err := netip.ParseAddr(typed); err == nil {
		r.Prefix = netip.PrefixFrom(address, address.BitLen())
		return nil
	}
	r.Prefix, err = netip.ParsePrefix(typed)
	if err != nil {
		return fmt.Errorf("%q is not an address or a range such as 10.0.0.0/8", typed)
	}
	return nil
}

func prefixes(ranges []Range) (all []netip.Prefix) {
	for _, r := range ranges {
		all = append(all, r.Masked())
	}
	return all
}

// check tidies the settings as people type them, and names every one that is wrong.
func (s *Settings) check() error {
	s.PublicURL = strings.TrimRight(strings.TrimSpace(s.PublicURL), "/")
	s.APIKey, s.AdminKey, s.Sites, s.Feeds = tidy(s.APIKey), tidy(s.AdminKey), tidy(s.Sites), tidy(s.Feeds)
	var faults []error
	require := func(holds bool, message string) {
		if !holds {
			faults = append(faults, errors.New(message))
		}
	}
	require(s.PublicURL == "" || isURL(s.PublicURL, "http", "https"), "--public-url must be an http or https URL, such as https://larder.example")
	require(s.NotifyURL == "" || isURL(s.NotifyURL, "http", "https"), "--notify-url must be an http or https URL")
	require(s.Proxy == "" || isURL(s.Proxy, "http", "https", "socks5", "socks5h"), "--proxy must be an http, https or socks5 URL")
	require(s.Budget > 0 && s.Budget <= maxBudget, "--budget must be above 0 and at most "+maxBudget.String())
	require(s.RobotsMaxAge >= time.Second && s.RobotsMaxAge <= fetch.MaxRobotsAge, "--robots-max-age must be from 1s to 24h: it can only be shortened")
	require(s.PageMaxAge > 0, "--page-max-age must be above 0")
	require(s.FeedInterval > 0, "--feed-interval must be above 0")
	require(s.MaxFetches > 0, "--max-fetches must be 1 or more")
	require(s.DailyPaidSearches >= 0, "--daily-paid-searches must be 0 or more")
	require(s.UserDailySearches >= 0, "--user-daily-searches must be 0 or more")
	require(s.UserDailyFetches >= 0, "--user-daily-fetches must be 0 or more")
	var err error
	s.Language, err = language.Parse(cmp.Or(strings.TrimSpace(s.Language), "en"))
	if err != nil {
		faults = append(faults, fmt.Errorf("--language: %w", err))
	}
	s.Country, err = search.ParseCountry(s.Country)
	if err != nil {
		faults = append(faults, fmt.Errorf("--country: %w", err))
	}
	s.CorsOrigins, err = readOrigins(s.CorsOrigins)
	if err != nil {
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

func tidy(list []string) (kept []string) {
	for _, item := range list {
		if trimmed := strings.TrimSpace(item); trimmed != "" {
			kept = append(kept, trimmed)
		}
	}
	return kept
}

func isURL(text string, schemes ...string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Host != "" && slices.Contains(schemes, u.Scheme)
}
