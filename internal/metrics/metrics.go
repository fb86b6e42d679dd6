// Package metrics counts what Larder does, for Prometheus. No label holds a host or a URL.
package metrics

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"larder/internal/recipe"
)

// Metrics is one server's registry.
type Metrics struct {
	registry       *prometheus.Registry
	requests       *prometheus.CounterVec
	latency        *prometheus.HistogramVec
	suggestions    *prometheus.CounterVec
	skips          *prometheus.CounterVec
	providerCalls  *prometheus.CounterVec
	providerErrors *prometheus.CounterVec
}

// New returns a registry with the Go runtime's and the process's own figures in it.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &Metrics{
		registry: registry,
		requests: counter("larder_http_requests_total", "Requests answered, by route pattern and status.", "route", "status"),
		latency: promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
			Name: "larder_http_request_duration_seconds", Help: "Time to answer, by route pattern.",
			Buckets: []float64{.001, .005, .025, .1, .5, 1, 2, 4, 8, 8.5, 30},
		}, []string{"route"}),
		suggestions:    counter("larder_suggestions_total", "Suggestions served: a copy hit, or a fetch.", "from"),
		skips:          counter("larder_skips_total", "Candidate pages that gave no suggestion, by reason.", "reason"),
		providerCalls:  counter("larder_provider_calls_total", "Calls to search providers.", "provider"),
		providerErrors: counter("larder_provider_errors_total", "Calls to search providers that failed.", "provider"),
	}
}

// Handler serves the metrics. It checks no key.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// Gauge is a figure as it stands at one scrape.
type Gauge struct {
	Name, Help string
	Value      float64
}

// Watch adds figures that are read together: now, and at each scrape.
func (m *Metrics) Watch(read func() []Gauge) {
	m.registry.MustRegister(prometheus.CollectorFunc(func(to chan<- prometheus.Metric) {
		for _, g := range read() {
			to <- prometheus.MustNewConstMetric(prometheus.NewDesc(g.Name, g.Help, nil, nil), prometheus.GaugeValue, g.Value)
		}
	}))
}

// Answered counts one request to a route pattern.
func (m *Metrics) Answered(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.latency.WithLabelValues(route).Observe(took.Seconds())
}

// Suggested counts one suggestion.
func (m *Metrics) Suggested(from string) { m.suggestions.WithLabelValues(from).Inc() }

// Skipped counts one candidate that gave no suggestion.
func (m *Metrics) Skipped(reason recipe.Reason) { m.skips.WithLabelValues(string(reason)).Inc() }

// Searched counts one call to a provider.
func (m *Metrics) Searched(provider string, err error) {
	m.providerCalls.WithLabelValues(provider).Inc()
	// Asked for in any case, so that the count shows as 0 before the first failure.
	failures := m.providerErrors.WithLabelValues(provider)
	if err != nil {
		failures.Inc()
	}
}
