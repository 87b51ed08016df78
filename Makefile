CARGO ?= cargo

.PHONY: run build test lint lint-scripts parties balance bench screenshots net-figures voice-figures fuzz packages test-packages clean

run: packages ## Build and play. Pass options as ARGS="--game sumo".
	$(CARGO) run --locked --release -- $(ARGS)

build: packages ## Build target/release/beanfeast.
	$(CARGO) build --locked --release

test: test-packages ## Run every test.
	$(CARGO) test --locked

lint: packages lint-scripts ## Check formatting, and clippy with every feature, with none, and with each alone.
	$(CARGO) fmt --check
	$(CARGO) check --locked
	$(CARGO) clippy --locked --all-targets -- -D warnings
	$(CARGO) clippy --locked --all-targets --no-default-features -- -D warnings
	sh packaging/features.sh

lint-scripts: ## Check the shell and Python scripts.
	@sh packaging/system-packages.sh lint
	sh tools/lint-scripts.sh

parties: packages ## Play 60 whole parties of beginners, and print how they fared.
	SHOWS=60 $(CARGO) test --locked --test game -- --nocapture parties::

balance: packages ## Play 100 seeds of every minigame and print the table in docs/balance.md.
	$(CARGO) run --locked --release --example balance -- $(ARGS)

bench: packages ## Time every minigame on this device. Pass options as ARGS="--json".
	$(CARGO) run --locked --release -- bench $(ARGS)

screenshots: build ## Render every minigame and screen into target/screenshots.
	sh tools/screenshots.sh target/release/beanfeast target/screenshots

net-figures: test-packages ## Print the figures in docs/online.md.
	SEEDS=100 $(CARGO) test --locked --test game -- online::bad_networks --nocapture

voice-figures: test-packages ## Print the figures in docs/voice.md.
	MINUTES=60 $(CARGO) test --locked --test game -- online::voice --nocapture

fuzz: ## Fuzz the wire reader and the handshake for five minutes. Needs cargo-fuzz and a C++ compiler.
	cd fuzz && RUSTC_BOOTSTRAP=1 $(CARGO) fuzz run --fuzz-dir . --sanitizer none network -- -max_total_time=300 -len_control=0 -timeout=5 -rss_limit_mb=512

include packaging/release.mk
include tools/machines/machines.mk

packages:
	@sh packaging/system-packages.sh play

test-packages:
	@sh packaging/system-packages.sh test

clean:
	$(CARGO) clean
