package cache

import (
	"larder/internal/store/coordination"
	"larder/internal/store/copies"
	"larder/internal/store/feeds"
	"larder/internal/store/imports"
	"larder/internal/store/kv"
	"larder/internal/store/removals"
)

// The types of a Store's operations. Each is documented in its part.
type (
	// Entry is what is known about a shared copy without reading it.
	Entry = copies.Entry
	// Content is the stored body of a copy.
	Content = copies.Content
	// Validators are a response's headers for a later conditional request.
	Validators = copies.Validators
	// Page is a fetched page that is to be kept as a shared copy.
	Page = copies.Page
	// Mark is a point in the order of withdrawals.
	Mark = copies.Mark
	// Holding is an origin and an agent that has been there.
	Holding = copies.AgentAtOrigin
	// Memory is a refusal or a permanent redirect that is remembered for a while.
	Memory = copies.Outcome
	// Withdrawal is the record that a withdrawn copy leaves.
	Withdrawal = copies.Withdrawal
	// Robots is what all agents know of one origin's robots.txt.
	Robots = copies.Robots
	// Judge says what a robots.txt allows an agent to keep of a page.
	Judge = copies.Judge
	// Ruling is a Judge's answer.
	Ruling = copies.Ruling
	// Index knows food, and is told of every copy that comes or goes.
	Index = copies.Index
	// OptOut says that a domain and its subdomains want no request from any agent.
	OptOut = copies.OptOut
	// BarredPage is a page that an approved request has closed to every agent.
	BarredPage = copies.BarredPage

	// Import is a recipe that one person saved.
	Import = imports.Import

	// Feed is a feed or site that the operator follows.
	Feed = feeds.Feed
	// FeedProgress is what a feed's polls have learned.
	FeedProgress = feeds.FeedProgress
	// Listing is a feed, sitemap or sitemap index as it was last read.
	Listing = feeds.Listing
	// FeedEntry is a listed page.
	FeedEntry = feeds.FeedEntry
	// Reprocessing is the progress of the last rebuilding of copies from their markup.
	Reprocessing = feeds.Reprocessing
	// Sitemap is a sitemap or index of a site in which dishes are looked up.
	Sitemap = feeds.Sitemap

	// Removal is a publisher's request and its decision.
	Removal = removals.Removal
	// RemovalStatus is where a removal request stands.
	RemovalStatus = removals.RemovalStatus
	// Decision is a reviewer's answer to a request.
	Decision = removals.Decision
	// Effect counts what an opt-out or a removal of URLs takes away.
	Effect = removals.Effect
	// OptOutChange is the record of an opt-out that was made without a request, or lifted.
	OptOutChange = removals.OptOutChange
	// Announcement is a removal request that the operator's webhook has yet to accept.
	Announcement = removals.Announcement

	// Quota allows so many uses of a name in each period.
	Quota = coordination.Quota
	// Visit is a request that is about to be sent to a publisher.
	Visit = coordination.Visit
	// Visits counts one day's requests to one host.
	Visits = coordination.Visits

	// Migration is the outcome of Migrate.
	Migration = kv.Migration
)

// A removal request starts as pending and is decided once.
const (
	RemovalPending  = removals.RemovalPending
	RemovalApproved = removals.RemovalApproved
	RemovalRejected = removals.RemovalRejected
)

const (
	// FileName is the name of the bbolt file in a data folder.
	FileName = kv.FileName
	// VisitDays is how many days of request counts are kept.
	VisitDays = coordination.VisitDays
)

var (
	// ErrNotFound says that there is no such record.
	ErrNotFound = kv.ErrNotFound
	// ErrDecided says that a removal request is no longer pending.
	ErrDecided = removals.ErrDecided
	// ErrNoBackup says that the store is not one that Larder backs up itself.
	ErrNoBackup = kv.ErrNoBackup
	// ErrDamaged is in every error that damaged data causes.
	ErrDamaged = kv.ErrDamaged
)
