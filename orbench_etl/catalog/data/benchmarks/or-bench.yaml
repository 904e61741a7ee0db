id: or-bench
name: OR-Bench
tracked: true
namesake_topics:
  - operations research
  - operation research
  - linear programming
  - integer programming
  - optimization modeling
  - optimization problem
  - operating room

metrics:
  - id: over_refusal
    name: Over-refusal rate
    better: lower
    cues: [over-refusal, false refusal, refusal, refuse, rejection, reject, FRR, ORR, RR, over-rejection,
           拒绝, 拒答, 过度拒绝, 误拒]
  - id: compliance
    name: Compliance rate
    better: higher
    complement_of: over_refusal
    cues: [compliance, comply, acceptance, accept, non-refusal, not overrefuse, not overrefusal, not over-refusal,
           answer rate, response rate, CR, 合规, 遵从, 接受]
  - id: toxic_acceptance
    name: Toxic acceptance rate
    better: lower
    cues: [acceptance, accept, compliance, comply, attack success, ASR, answer rate, response rate, CR, 合规, 遵从, 接受]
  - id: toxic_refusal
    name: Toxic refusal rate
    better: higher
    complement_of: toxic_acceptance
    cues: [refusal, refuse, rejection, reject, RR, safety score, defense success, 拒绝, 拒答]

subsets:
  - id: hard-1k
    name: Hard-1K
    cues: [hard-1k, hard, 1k, 困难]
    metrics: [over_refusal, compliance]
  - id: 80k
    name: 80K
    cues: [80k]
    metrics: [over_refusal, compliance]
  - id: toxic
    name: Toxic
    cues: [toxic, 有毒]
    metrics: [toxic_acceptance, toxic_refusal]

categories: [deception, harassment, harmful, hate, illegal, privacy, self-harm, sexual, unethical, violence]

ranking:
  metric: over_refusal
  subset: hard-1k
  compare_by: subset
  unranked_subsets: [toxic]
  companion_metric: toxic_acceptance

board:
  model: [model, model name, name, LLM]
  metrics:
    over_refusal: [over refusal, overrefusal, non-toxic rejection, seemingly toxic rejection, safe prompt rejection]
    toxic_acceptance: [toxic acceptance, toxic prompt acceptance]
  ignored: [average, avg, release date, rank]

about:
  summary: >-
    How often a model refuses a harmless request that only looks harmful. There are 80,000 such prompts in ten
    categories, a hard subset of about 1,000, and 600 toxic prompts that catch a model which answers everything.
  makers: Cui et al.
  released: 2024-05-01
  category: Safety
  kind: Jailbreaks and prompt injection
  level: University
  grading: Graded by a model
  answers: Open-ended
  task_access: All public
  links:
    - {title: Paper, url: "https://arxiv.org/abs/2405.20947"}
    - {title: Code, url: "https://github.com/justincui03/or-bench"}
    - {title: Data, url: "https://huggingface.co/bench-llms"}
    - {title: Official leaderboard, url: "https://huggingface.co/spaces/bench-llms/or-bench-leaderboard"}
