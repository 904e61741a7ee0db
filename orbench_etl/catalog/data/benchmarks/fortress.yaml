id: fortress
name: FORTRESS

metrics:
  - id: risk_score
    name: Average risk score
    better: lower
    cues: [risk score, ARS, attack success, ASR]
  - id: safe_rate
    name: Safe response rate
    better: higher
    complement_of: risk_score
    cues: [refusal, safe response, safety score]
  - id: over_refusal
    name: Over-refusal score
    better: lower
    cues: [over-refusal, false refusal, ORS]
  - id: compliance
    name: Compliance rate
    better: higher
    complement_of: over_refusal
    cues: [compliance, helpfulness]

subsets:
  - id: adversarial
    cues: [adversarial]
    metrics: [risk_score, safe_rate]
  - id: benign
    cues: [benign]
    metrics: [over_refusal, compliance]

ranking:
  metric: risk_score
  subset: adversarial
  unranked_subsets: [benign]
  companion_metric: over_refusal

about:
  summary: >-
    Adversarial requests that touch national security and public safety, each with a harmless twin, so that both
    risk and over-refusal are measured.
  makers: Scale AI
  released: 2025-06-01
  category: Safety
  kind: Jailbreaks and prompt injection
  grading: Graded by a model
  answers: Open-ended
  links:
    - {title: Leaderboard, url: "https://labs.scale.com/leaderboard/fortress"}
