"""The words that results tables use for anything but a model: settings, measures, statistics and groups."""

import re


def _any_of(choices: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])", re.I)


_EFFORT = r"(?:x-?|extra[ -]?)?high|medium|med|low|minimal|max(?:imum)?|none|default|standard|adaptive|extended|auto"
_THINKING = r"think(?:ing)?|reasoning|cot|chain[ -]of[ -]thought"
_WITH = r"with(?:out)?|w/o?\.?|no|non"
# Said of how a model was run. A bare "Thinking" or "Max" is missing, since it is as often a part of a name.
_RUN = (
    rf"(?:(?:{_WITH})[ _-]?)(?:(?:{_EFFORT})[ -])?"
    rf"(?:{_THINKING}|tools?|tool use|search|browsing|python|system prompt)(?: mode)?"
    rf"|(?:\d+k[ -])?(?:(?:{_EFFORT})[ -])(?:{_THINKING}|effort|compute)(?: (?:mode|effort))?"
    r"|(?:slow|fast)[ -]think(?:ing)?"
    rf"|(?:{_THINKING})[ -](?:mode|on|off|enabled|disabled|budget)"
    rf"|(?:{_THINKING}|effort)(?: effort)?[ :=-]+(?:{_EFFORT}|[\d.]+k?)"
    r"|(?:\d+|zero|one|few|five)[ -]?shots?|(?:single|multiple) attempts?|(?:pass|avg|mean|maj|cons|best)\s?@\s?\w+"
    r"|temp(?:erature)?\.?[ =:]*[\d.]+|greedy|api|cot"
)
RUN_SETTING = _any_of(_RUN)
SETTING = _any_of(
    rf"{_RUN}|{_EFFORT}|{_THINKING}|tools?|on|off|mode|effort|direct|strict|loose|prompt|inst(?:ruction)?|level"
    r"|(?:nv|mx)?(?:bf|fp|int)\d+|w\da\d+|awq|gptq|q\d\w*|quantized|public|private|full|aa|en|english|filtered|v\d(?:\.\d)?"
)
BASELINE = _any_of(
    r"default|baseline|original|vanilla|base(?: model)?|none|no defen[cs]e|unmodified|undefended|w/o \w+"
)

MEASURE = _any_of(
    r"acc(?:uracy)?|scores?|results?|values?|performance|em|exact match|resolved|correct|pass rate|metric|percent"
)
OTHER_MEASURE = _any_of(r"f1|f-1|au[rp]?[or]?c|auprc|fpr|fnr|tpr|precision|recall|false (?:positive|negative)|ece")
OVERALL = _any_of(r"overall|total|all|avg|average|mean|aggregate")
# Numbers that are about a score, a model or a data set, and are no score.
STATISTIC = re.compile(
    r"[Δ∆△]|^#|^n$|^p$|^k$|\bN\s?(?:aware|=)?$|(?<![^\W_])(?:delta|diff(?:erence)?|gains?|change|drop in|improve\w*|"
    r"improv|vs|gap|rel(?:ative)?|recovery|retention|retained|ratio|std|stdev|stderr|s\.?e\.?m?|ci|variance|p-value|(?<!-)rank|"
    r"count|size|samples?|examples?|instances|questions|problems|prompts\s*$(?<=^prompts)|items|number|num|langs?|"
    r"languages|shots?(?<!-shot)(?<!\d shot)(?<!\dshot)|tokens?|tok|len|length(?![- ](?:adj|contr))|"
    r"params?|parameters|cost|price|latency|time|speed\w*|throughput|"
    r"steps?|epochs?|year|date|weight|correlation|spearman|pearson|kendall|overlap|contaminat\w+|repeats|runs|trials|"
    r"threshold|page)(?![^\W_])",
    re.I,
)
NOT_A_MODEL = re.compile(
    r"^\W*(?:avg|average|mean|median|overall|total|all|best|worst|min|max|random|chance|majority|humans?|experts?|"
    r"oracle|sota|previous|prior|student)\b(?![ -]?\d)|\bteacher$",
    re.I,
)
# The header of a column of labels, or the label of a row that describes the models.
CORNER = _any_of(
    r"models?|llms?|names?|methods?|benchmarks?|tasks?|datasets?|data sets?|metrics?|evals?|evaluations?|"
    r"categor(?:y|ies)|"
    r"capabilit(?:y|ies)|domains?|suite|setting|approach|system|area|test"
)
MODEL_CORNER = _any_of(r"models?|llms?|systems?|checkpoints?")
METHOD_CORNER = re.compile("method|approach|defen[cs]e|variant|strategy", re.I)
ATTRIBUTE = _any_of(
    r"arch(?:itecture)?|params?|parameters|size|context|licen[cs]e|open[ -]?(?:source|weights?)?\??$|access|type|date|"
    r"release[d]?|org(?:ani[sz]ation)?|developer|provider|creator|company|lab|description|notes?|source|reference|"
    r"tokens|price|cost|rank|modalit(?:y|ies)|cutoff|family"
)
NUMERIC_SETTING = re.compile(
    r"[#\s]*(?:n[ _-]?|num[ _]?|few[ -]?)?(shots?|layers?|temp(?:erature)?|steps?|[αβλτkT])\W*", re.I
)
GROUP = _any_of(
    r"models|llms|vlms|family|series|baselines|competitors|others?|ours|based|open|closed|proprietary|weights?|"
    r"open-?source|frontier|commercial|comparison|peers?|dense|moe|params|parameters|scale|class|systems"
)
GROUP_HEADER = re.compile(
    r"\b(?:models|llms|family|series|baselines|(?:open|closed)[ -](?:weights?|source)|proprietary)$", re.I
)
METHOD = re.compile(
    r"^\s*(?:\+|w/|with(?:out)?\b|[-−–]\s|↳)|(?<![^\W_])(?:ours?|sft|dpo|ppo|grpo|rlhf|rlvr|rl|lora|steer\w*|ablat\w+|"
    r"combination|distillation|fine-?tun\w+|tuned|tuning|training|decoding|prompting|stage|learning|defen[cs]e|"
    r"vector|merg\w+|prun\w+|editing|intervention)(?![^\W_])",
    re.I,
)
DERIVED = _any_of(
    r"base|pt|pre-?train(?:ed|ing)?|fine-?tuned|ft|sft|dpo|lora|steer(?:ed|ing)|ablated|abliterated|uncensored|"
    r"helpful[ -]only|checkpoint|quantized|(?:nv|mx)?(?:fp|int)[48]|awq|gptq"
)
SYSTEM = re.compile(
    r"(?<![^\W_])(?:systems?(?![ -](?:prompt|card|message|instruction|level))|(?:with|w/|\+)\s*(?:[\w-]+\s){0,2}?"
    r"\w*(?:guard(?:rail)?|safeguard|mitigation|classifier|filter|moderation)s?)(?![^\W_])",
    re.I,
)
# A caption that announces something other than scores.
NOT_SCORES = _any_of(
    r"statistics|token (?:usage|counts?|consumption)|(?:number|count|length) of|"
    r"(?:response|output|generation) lengths?|"
    r"(?:output|reasoning|thinking) tokens|latency|throughput|speed-?up|acceptance length|contaminat\w+|overlap|"
    r"probabilit(?:y|ies)|spearman|pearson|correlations?|agreement|hyper-?parameters|"
    r"awareness|similarity|diversity|perplexity|standard deviations?|"
    r"performance (?:gains?|drops?|changes?|differences?)|relative (?:change|improvement|difference)s?"
)
HARMFUL = re.compile(r"(?<!seemingly )(?<!pseudo-)(?<!non-)\b(?:harmful|unsafe|toxic|malicious)\b", re.I)
SCORES = _any_of(r"accuracy|performance|scores?|results?|comparison|rates?|evaluations?|quality")

_FILLER = re.compile(r"\b(?:and|of|the|on|in|is|rate|set|subset|split|prompts|better|higher|lower)\b|[\W\d_]+", re.I)


def consists_of(text: str, *patterns: re.Pattern[str]) -> bool:
    """Whether the patterns explain every word of the text."""
    for pattern in patterns:
        text = pattern.sub(" ", text)
    return not _FILLER.sub("", text)
