package operator

import (
	"context"
	"strings"
	"time"

	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/store/usage"
	"larder/internal/web/fetch"
)

// listLength is how many sites or queries each list of an overview names.
const listLength = 20

// Overview is what is held and from where, what it costs, and what finds nothing. It has nothing that a person typed.
type Overview struct {
	Copies     int     `json:"copies" doc:"Shared copies that are held, hidden ones included."`
	Sites      int     `json:"sites" doc:"The registrable domains that they are from."`
	BySite     []Group `json:"by_site" doc:"The 20 largest of those."`
	ByLanguage []Group `json:"by_language" doc:"By a language's code. und is an unknown language."`
	ByCourse   []Group `json:"by_course" doc:"A copy can have two courses."`

	Days              []DayCounts  `json:"days" doc:"The last 30 UTC days, the oldest first. Other replicas' counts can be 10 s late."`
	Total             usage.Counts `json:"total" doc:"The sum of those days."`
	FilledShare       *float64     `json:"filled_share,omitempty" doc:"The share of their places that were filled, from 0 to 1. Absent when there were none."`
	NothingToBuyShare *float64     `json:"nothing_to_buy_share,omitempty" doc:"The share of their cards with nothing to buy. Absent when there were none."`

	TurnedAway   []TurnedAway `json:"turned_away" doc:"The 20 sites that most often turned the bot away in those days."`
	EmptyQueries []EmptyQuery `json:"empty_queries" doc:"The 20 of Larder's own queries that most often gave no recipe in those days."`
}

// Group counts the copies of one site, language or course.
type Group struct {
	Name   string `json:"name" doc:"The site, language or course."`
	Copies int    `json:"copies" doc:"How many are held."`
	Hidden bool   `json:"hidden,omitempty" doc:"The site is hidden."`
}

// DayCounts is one day of an overview.
type DayCounts struct {
	Date time.Time `json:"date" doc:"The start of the day."`
	usage.Counts
}

// TurnedAway is a site that did not let the bot have its pages, for one reason.
type TurnedAway struct {
	Site            string        `json:"site" doc:"The host."`
	Reason          recipe.Reason `json:"reason" doc:"How it said no."`
	Times           int           `json:"times" doc:"How often a page of it was passed over or refused for that."`
	PassedOverUntil time.Time     `json:"passed_over_until,omitzero" required:"false" doc:"Set while it has refused so many pages in a row that it is not asked."`
}

// EmptyQuery is a query of Larder's own that gave no recipe.
type EmptyQuery struct {
	Query string `json:"query" doc:"As it was sent to the providers."`
	Times int    `json:"times" doc:"How often it was sent in vain."`
}

// Overview costs the same however many copies and sites there are.
func (c *Console) Overview(ctx context.Context) (o Overview, err error) {
	s := c.Store
	days, sum, err := s.Usage.Recent(ctx)
	if err != nil {
		return o, err
	}
	o = Overview{
		BySite: []Group{}, TurnedAway: []TurnedAway{}, EmptyQueries: []EmptyQuery{}, Total: sum.Counts,
		FilledShare: share(sum.PlacesFilled, sum.Places), NothingToBuyShare: share(sum.NothingToBuy, sum.Cards),
	}
	var largest []cache.SiteSize
	largest, o.Sites, o.Copies = s.Copies.LargestSites(listLength)
	for _, size := range largest {
		o.BySite = append(o.BySite, Group{Name: size.Site, Copies: size.Copies, Hidden: s.Copies.HiddenSite(size.Site) != nil})
	}
	o.ByLanguage, o.ByCourse = c.Census.count()
	for _, day := range days {
		o.Days = append(o.Days, DayCounts{day.Date, day.Counts})
	}
	for _, name := range sum.TurnedAway.Commonest(listLength) {
		host, reason, _ := strings.Cut(name, " ")
		site := TurnedAway{Site: host, Reason: recipe.Reason(reason), Times: sum.TurnedAway[name]}
		if refusing := s.Coordination.RefusingSite(fetch.RoleBot, host); refusing != nil {
			site.PassedOverUntil = refusing.Until()
		}
		o.TurnedAway = append(o.TurnedAway, site)
	}
	for _, query := range sum.EmptyQueries.Commonest(listLength) {
		o.EmptyQueries = append(o.EmptyQueries, EmptyQuery{query, sum.EmptyQueries[query]})
	}
	return o, nil
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
