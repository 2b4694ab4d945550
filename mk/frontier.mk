# The second paper, and the study of learning from past runs.
.PHONY: reproduce reproduce-frontier

reproduce: reproduce-frontier

reproduce-frontier: always
	go run ./bench/frontier -o $(BUILD)/reproduce/frontier -seeds 1 sweeps
	go run ./bench/frontier -o $(BUILD)/reproduce/frontier easy hard family
