export CGO_ENABLED ?= 0
# Gin's MessagePack support is unused, and takes longer to compile than Gin.
export GOFLAGS += -tags=nomsgpack

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
LDFLAGS := -s -w -X main.release=$(VERSION)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
LINT_VERSION := $(shell awk '$$1 ~ /golangci-lint\/v2$$/ { print substr($$2, 2) }' tools/lint/go.mod)
FUZZTIME ?= 20s
BENCH ?= .

.PHONY: run build test lint lint-web check-signatures bench soak limits scores fuzz dist openapi clean

run: build
	bin/larder demo

build:
	go build -ldflags '$(LDFLAGS)' -o bin/larder ./cmd/larder

# Tests that need ../shared, Chromium or PostgreSQL skip without them; the filter shows their messages.
# The slowest package starts first, or it would run alone at the end.
# With -short the long trials run a fifth of their cases; `make test TESTFLAGS=` runs them all.
test: TESTFLAGS ?= -short
test:
	@{ go test -v $(TESTFLAGS) ./server ./... 2>&1; echo "exit $$?"; } | awk -f tools/test-summary.awk

# The cache is this checkout's own: a shared one gives the findings of another, whose nolint lines it cannot read.
lint: bin/golangci-lint
	@unformatted=$$(gofmt -l $$(go list -f '{{.Dir}}' ./...)); test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; exit 1; }
	GOLANGCI_LINT_CACHE='$(CURDIR)/bin/lint-cache' bin/golangci-lint run ./...

# A ready build of the pinned version saves minutes where micromamba is installed.
bin/golangci-lint: tools/lint/go.mod
	mkdir -p bin
	if command -v micromamba >/dev/null && micromamba create -q -y -p "$(CURDIR)/bin/lint" -c conda-forge golangci-lint=$(LINT_VERSION); \
	then cp bin/lint/bin/golangci-lint $@; \
	else cd tools/lint && go build -o ../../$@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint; fi

lint-web:
	cd tools/web && npm ci --no-audit --no-fund && npm run check

check-signatures: build
	cd tools/signcheck && npm ci --no-audit --no-fund && node check.mjs ../../bin/larder

# One package at a time, so that no benchmark competes with another for the cores.
bench:
	go test -p 1 -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 30m ./...

soak:
	go test -v -count 1 $(TESTFLAGS) -bench . -benchtime 1x ./internal/soak

# What the race detector switches off or cuts short: the limits on memory, lateness and withdrawal lag, and all damage cases.
# Other load on the machine only ever adds to a time, so each trial has three tries.
limits:
	@set -e; for trial in FortyLargeImports/MicrodataFromSites HostilePublishers ThreeReplicasUnderFaults; do \
		try() { go test -vet=off -count 1 -short -run '^$$' -bench $$trial -benchtime 1x ./internal/soak; }; \
		try || try || try; \
	done
	go test -vet=off -count 1 -run 'TestADamagedFileIsRefusedOrServed' ./internal/app

# Holds each score within a point of its figure in docs/figures.md.
scores: build
	go run ./tools/scores bin/larder ../shared/bin docs/figures.md

fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) $$package; \
		done; \
	done

dist:
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		name=larder_$(VERSION)_$${platform%/*}_$${platform#*/}; \
		echo "dist/$$name.tar.gz"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -trimpath -ldflags '$(LDFLAGS)' -o dist/$$name/larder ./cmd/larder; \
		cp -R README.md docs deploy dist/$$name/; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz > SHA256SUMS

openapi:
	go test ./server -run TestTheOpenAPIDocumentIsCurrent -update

clean:
	rm -rf bin dist
