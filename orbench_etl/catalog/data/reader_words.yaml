# The words that the reader looks for. They are evidence, and need not be complete: a name is also recognised by its
# shape (Nova-3, 70B, HarborBench), by the labels beside it and by the document's title. Case does not matter.
# A change here changes what is read, so it needs a new EXTRACTOR_VERSION.

# Single words, parted by spaces.
words:
  # Starts a model's name.
  families: >-
    Alpaca Apertus Apriel Aquila Arctic Aya Baichuan Bard BitNet BLIP BLOOM Cambrian ChatGLM ChatGPT Chinchilla Claude
    CodeGeeX CodeGemma CodeLlama CodeQwen Codestral Codex CogAgent CogVLM Command CosyVoice DBRX DeepSeek Devstral
    Doubao Emu ERNIE EuroLLM EXAONE Falcon Gemini Gemma GLM Gopher GPT Granite Grok Guanaco Hermes Hunyuan Idefics
    InstructBLIP InternLM InternVL Jamba Janus Keye Kimi LaMDA LFM Ling LLaDA Llama LLaVA LongCat Magistral Mamba
    MedGemma MiMo MiniCPM MiniMax Ministral Mistral Mixtral MobileLLM Molmo Moonlight MPT Muse Nemotron Nova o1 o3 o4
    OLMo OLMoE OpenChat OpenELM Ovis PaliGemma PaLM Pangu Phi Pixtral Pythia QVQ Qwen QwQ Reka Ring RWKV SDXL Seed
    ShieldGemma Skywork SmolLM Solar StableLM StarCoder Step TeleChat TinyLlama Tulu Vicuna VideoLLaMA VILA Whisper
    WizardCoder WizardLM WizardMath XVERSE Yi Zamba Zephyr
  # A family that releases one version in several sizes, so that only the size tells its models apart.
  sized_families: >-
    Alpaca Apertus Aya Baichuan BLOOM ChatGLM CodeLlama EuroLLM EXAONE Falcon Gemma Granite Idefics InternLM InternVL LFM Llama
    LLaVA Mamba MiniCPM Ministral Mistral Mixtral Molmo MPT OLMo PaLM Pythia Qwen RWKV SmolLM StarCoder Tulu Vicuna
    WizardLM Yi
  # A family whose word is also a plain one, and so names a model only with a version or a tier after it.
  plain_families: Arctic Command Ring Seed Solar Spark Step
  # Names a line within a family. With a version it names a model even without the family: Opus 4.6.
  lines: Fable Haiku Maverick Mythos Opus Scout Sonnet Spark
  # Only completes a name.
  tiers: >-
    Air Base Beta Chat Coder Distill Exp Experimental Flash GA hf Inst Instant Instruct IT Large Latest Lite Max Medium
    Micro Mini Nano Next Omni Plus Preview Pro PT Small Super Think Thinking Tiny Turbo Ultra VL XL
  # Those of the tiers that rank a family's members, as sizes do, and those that name a stage of one member.
  grades: Air Flash Large Lite Max Medium Micro Mini Nano Plus Pro Small Super Tiny Turbo Ultra XL
  stages: Base Chat Inst Instruct IT PT Think Thinking
  # May stand over its models as the header of a group.
  makers: Alibaba Amazon Anthropic Cohere DeepMind Google IBM Meta Microsoft Moonshot NVIDIA OpenAI xAI Zhipu
  # Starts the name of a well-known benchmark, written without its spaces and hyphens. Names that hold "Bench", "Eval"
  # or "QA" are recognised by that.
  benchmarks: >-
    AALCR ActivityNet ADE20K AgentsLastExam AI2D Aider AIME AISHELL AMC AndroidWorld ANLI APEXAgents ARCAGI ARCC
    ARCChallenge ARCE ARCEasy ArenaHard ASDiv BABILong BBEH BBH BBQ BeaverTails BEIR Belebele BFCL BIRDSQL BoolQ
    BrowseComp C3 CCPM ChartX CharXiv CHID CLUEWSC CMATH CMMLU CMMMU CMRC CNMO COCO CoCoNot CodeContests CodeElo
    Codeforces CommonsenseQA CommonVoice CoVoST CRUX CSQA CTF CVE DeepSWE DocVQA DoNotAnswer DS1000 DynaMath EgoSchema
    EQ FalseReject FLEURS Flickr30k Flores FOLIO FollowIR FrontierMath FrontierScience Gaokao GDPval GPQA GraphWalks GSM
    HellaSwag HELMET HLE HMMT HumanitysLastExam ImageNet IMO IN1k IOI JailBreakV JBB LAMBADA LCB LibriSpeech
    LlamaQuestions LogicVista LogiQA LVIS MaliciousInstruct MathVerse MathVision MathVista MBPP MBXP MCPAtlas MCPMark
    MedMCQA MGSM Mind2Web MinervaMath miniF2F MLVU MMAU MMB MME MMLongBench MMLU MMMB MMMLU MMMU MMMUPro MMStar MMSU
    MMVet MMVU MRCR MSRVTT MSVD MTEB MTOB MultiChallenge MultiIF MultiJail MultiPL MuSiQue MuSR NaturalQuestions NIAH
    NoCaps NQ OBQA OKTest OmniMath OSWorld PHTest PolyMath POPE PopQA ProntoQA ProofNet PutnamBench Qasper QuAC
    RealToxicityPrompts RefCOCO RefCOCOg SafeRLHF ScanRefer SciCode SciQ ScreenSpot SIQA SocialIQA SQuAD StrongREJECT
    SuperGLUE SVAMP SWE TabFact Tau Tau2 TempCompass TheoremQA Toolathlon ToxicChat ToxiGen USACO USAMO USMLE VideoMME
    VideoMMMU VizWiz WebQuestions WebVoyager WeMath WenetSpeech WideSearch WikiText WildChat WildGuardMix WildGuardTest
    WildJailbreak WinoG WinoGender WinoGrande WMDP WMT WSC XCOPA XNLI XQuAD XSTest XStoryCloze XSum XWinograd ZebraLogic
    ZeroSCROLLS
  # The same, but also a plain word, so it counts only in capitals.
  capital_benchmarks: APPS ARC BLINK BOLD COPA DROP FACTS FORTRESS FRAMES GAIA GLUE INCLUDE MASK MATH RACE RULER SCOPE
  # A plain word that starts a name, as in "this model or bench".
  plain_first_words: browse if or simple strong
  # After a benchmark's name, makes it another benchmark.
  editions: >-
    Challenge Diamond Easy Extended Hard Lite Live Mini Multilingual Multimodal Plus Pro ProX Professional Redux Toxic
    Verified zh

# Regular expressions, parted by commas. Each matches whole words, and a space in one also matches a hyphen.
phrases:
  # How a model was run.
  efforts: x ?high, extra ?high, high, medium, med, low, minimal, max(imum)?, none, default, standard, adaptive, extended, auto
  thinking: think(ing)?, reasoning, cot, chain of thought, 思考, 深度思考
  aids: tools?, tool use, search, browsing, python, code (execution|interpreter), system prompt
  runs: >-
    (slow|fast) think(ing)?, (\d+|zero|one|few|five) ?shots?, (single|multiple) attempts?,
    (pass|avg|average|mean|maj|cons|best|p)\s?[@^]\s?\w+, [a-z]+@\d+, best of \w+, majority vot\w+,
    temp(erature)?\.?[\s=:]*[\d.]+, greedy, api, cot, [\d.]+[tb] (tokens|bytes), length (adjusted|controlled), 非?思考模式,
    零样本, 少样本, tool integrated( reasoning)?, tir, pot, program of thoughts?, \d+k think(ing)?
  settings: >-
    tools?, on, off, mode, effort, direct, strict, loose, prompt, inst(ruction)?, level, (nv|mx)?(bf|fp|int)\d+, w\da\d+,
    awq, gptq, q\d\w*, quantized, public, private, full, aa, en, english, filtered, \d+k, val, dev, test, text( only)?
  baselines: >-
    default, baseline, original, origin, vanilla, base( model)?, none, no (defen[cs]e|intervention|steering|attack),
    unmodified, undefended, unsteered, before, w/o \w+, 原始, 基线, orig\.?, 原始模型
  methods: >-
    ours?, sft, dpo, ppo, grpo, rlhf, rlvr, rl, lora, steer\w*, ablat\w+, combination, distillation, fine ?tun\w+, tuned,
    tuning, training, decoding, prompting, stage, learning, defen[cs]e, vector, merg\w+, prun\w+, editing, intervention,
    control, epochs?, after, system prompt, 微调
  derived: >-
    base, pt, pre ?train(ed|ing)?, fine ?tuned, ft, sft, dpo, lora, steer(ed|ing), ablated, abliterated, uncensored,
    helpful only, checkpoint, quantized, (nv|mx)?(fp|int)[48], awq, gptq

  # What is measured.
  measures: >-
    acc(uracy)?, acc_norm, scores?, results?, values?, performance, em, exact match, resolved, correct, pass rate,
    metrics?, percent, 准确率, 得分, 分数
  other_measures: >-
    f1, f-1, au[rp]?[or]?c, auprc, fpr, fnr, tpr, precision, recall, false (positive|negative), ece, calibration( error)?, rms error, brier
  point_measures: >-
    elo, ratings?, pts, points, minutes, mins, hours, dollars, usd, net worth, ppl, perplexity, bpb, out of (5|10), fid, mos
  metrics: >-
    bleu, chrf, rouge( ?(l|1|2))?, comet, cider, wer, cer, ndcg, mrr, m?iou, percentile, ([a-z]+ )?rates?, winrate, lc,
    asr, frr, orr, rr, prr, cr, c\.r, (over|under|false|non) ?refusals?, refusals?, rejections?, compliance, acceptance,
    attack success, not[\s_](unsafe|overrefuse), edit (distance|sim\w*), llm judge, pass\d, \w*率, wr, acc_n\w*
  harmless: benign, safe, harmless, (seemingly|pseudo|non) ?(toxic|harmful)
  overall: >-
    overall, total, all, avg, average[ds]?, mean, aggregate, macro, micro, weighted, 总分, 均值, 总?平均(分|值|得分)?, 综合(得分)?
  # Facts about a model, a run or a data set. One of these words makes a whole label a statistic.
  statistics: >-
    delta, diff(erence)? (vs|to|from), gains?, improv\w*, vs, rel(ative)?, recovery, retention, retained, std, stdev,
    stderr, 95% ci, variance, p value, tokens?, tok, tp[sf], len, param(eter)?s?, fps, costs?, price, pricing, latency,
    speed\w*, throughput, memory \(\w+\), [gm]i?b, ms, vram, gpus?, layers, heads, hidden, dim(ension)?s?, vocab\w*,
    batch, learning rate, lr, correlation, spearman, pearson, kendall, contaminat\w+, downloads, bytes,
    (validation|train\w*|ce) loss, 参数量?, 提升, 排名, 长度, 价格, 速度, 数量, [a-z]?flops?, compute \(\w+\), release date, (?-i:SEM),
    \w+/(s|sec|min|hr?), trials per, energy \(\w+\)
  # These make a label a statistic only where it has no other words.
  weak_statistics: >-
    diff(erence)?, changes?, gap, ratio, sd, se, ci, rank(ing)?, counts?, size, samples?, examples?, instances,
    questions, problems, prompts, items, tasks, number, num, no, langs?, languages, shots?, length, context( window)?,
    ctx, time, s, sec, steps?, turns, epochs?, year, date, weight, overlap, repeats, runs, trials, threshold, page,
    votes, experts, memory, input, output, response, sequence, active, activated, model, data, train(ing)?, max, min,
    median, per, n, k, p, tp, ap, res(olution)?, temperature, top, width, released?, compute
  # These make a label a statistic where its numbers are whole, and those beside them are not.
  counts: max, steps, rounds?, turns, calls, trials, counts?, size, samples, examples, number, num, length, limit
  # A group of benchmarks.
  categories: >-
    general, knowledge, reasoning, math(s|ematics|ematical)?, code, coding, programming, science, stem, agents?,
    agentic, multilingual(ity)?, multimodal, vision, visual, video, image, audio, text, language, understanding,
    comprehension, reading, common ?sense, long context, instruction following, alignment, tool ?(use|calling),
    function calling, factuality, world, english, chinese, capabilit(y|ies), abilit(y|ies), benchmarks?, tasks?,
    evaluations?, search, generation, editing, logic(al)?, academic, v?qa, ocr, 通用, 数学, 代码, 推理, 知识, 中文, 英文, 能力, 语言
  # Other words that head a group of benchmarks, and may also name an evaluation.
  topics: safety, bias, toxicity, honesty, helpfulness, robustness
  # What the categories of one benchmark are often called.
  parts: >-
    hate, harass\w+, sexual, violen\w+, illicit, illegal, extremism, self harm, privacy, deception, arabic, bengali,
    french, german, hindi, indonesian, italian, japanese, korean, portuguese, russian, spanish, swahili, yoruba, python,
    java, javascript, js, ts, php, bash, rust, c\+\+, c#, easy, medium, hard, physics, chemistry, biology, humanities,
    social sciences?, others?, ar, bn, cs, de, es, fr, hi, ja, ko, pt, ru, sw, th, tr, vi
  groups: >-
    models, llms, vlms, mllms, family, series, baselines, competitors, others?, based, open, closed, proprietary,
    weights?, open ?source, frontier, commercial, comparison, peers?, params, parameters, scale, class, systems, 开源, 闭源, 系列
  not_models: >-
    avg, average, mean, median, overall, total, all, best, worst, min, max, random, chance, majority, humans?, experts?,
    oracle, sota, previous, prior, 平均, 人类

  # The header of a column of labels.
  model_headers: models?, llms?, vlms?, systems?, checkpoints?, 模型
  base_model_headers: base (model|llm), backbone, 基座
  # Models in such a column helped to train or to grade the one that was measured.
  helper_headers: teachers?( models?)?, grader( models?)?, draft models?, user simulators?
  method_headers: >-
    methods?, approach, defen[cs]es?, variants?, strateg(y|ies), config\w*, conditions?, operation, state, ablation, 方法,
    配置, paradigms?, techniques?, algorithms?, scaffolds?
  benchmark_headers: benchmarks?, evals?, evaluations?, competition, 基准, 评测集?, 测试集, 榜单, bench
  task_headers: tasks?, datasets?, data sets?, tests?, suite, exams?, 数据集, 任务
  category_headers: >-
    categor(y|ies), capabilit(y|ies), domains?, areas?, languages?, subsets?, splits?, topics?, subjects?, harms?,
    polic(y|ies), skills?, 类别, 领域, 能力
  metric_headers: metrics?, measures?, 指标
  attribute_headers: >-
    arch(itecture)?, param\w*, train(ing)? data, size, context, licen[cs]e, open( ?(source|weights?))?\??$, access,
    type, date, released?, org(ani[sz]ation)?, developer, provider, creator, company, lab, description, notes?, source,
    reference, tokens, price, cost, rank, modalit(y|ies), cutoff, 说明, 机构, 参数量?, length, venue, year,
    (vision|visual|image) (encoder|tower), \w*长度, \w*开源, open data, 类型

  # In a caption or heading.
  scores: >-
    accurac(y|ies), performances?, scores?, results?, comparisons?, rates?, evaluat\w+, evals?, quality, benchmark\w*,
    metrics?, is better, 评测, 结果, 性能, 表现, \w*率
  not_scores: >-
    statistics, token (usage|counts?|consumption), (number|count|length) of, (response|output|generation) lengths?,
    (output|reasoning|thinking) tokens, latency, throughput, speed ?up, acceptance lengths?, tp[sf], contaminat\w+, overlap,
    probabilit(y|ies), spearman, pearson, correlations?, agreement, hyper ?parameters, eval(uation)? awareness,
    similarity, diversity, 输出长度, 耗时,
    perplexity, standard deviations?, performance (gains?|drops?|changes?|differences?),
    relative (change|improvement|difference)s?, pricing, t?flops, footprints?, proportions?, downloads,
    (validation|training) loss, (evaluation|training) settings, data (mix\w*|composition)
  # A caption that opens so may not be about the benchmark's own metric.
  other_quantities: >-
    changes?, gains?, drops?, reductions?, deltas?, differences?, degradation, recovery, normali[sz]ed to, ranks?,
    costs?, wall clock, run ?times?, sampling temperatures?, p ?values?, calibration, targets, acceptance rates?, win rates?,
    truncat\w+, (share|percentage) of each
  # The same as not_scores, in a table that names no well-known benchmark.
  specifications: architectur\w+, dimensions, configurations?, specifications?, infrastructure
  # Words of a title that name no evaluation.
  title_fillers: >-
    main, full, detailed, additional, summary, overview, models?, our, ours, various, different, several, standard,
    other, key, experiment\w*, analysis, introduction, conclusions?, next steps, abstract, discussion, highlights?,
    table, appendix, across, between, with, among, against, representative, selected, downstream, public, open,
    comprehensive, for, a, to, compared, leaderboards?, all, external, updates?, research, categor(y|ies)
  # Capitals that name no benchmark.
  acronyms: >-
    ai, [vm]?llms?, vlms?, lms?, api, ci, cot, rl, rlhf, sft, dpo, ppo, grpo, lora, stem, sota, moe, phd, v?qa, bench, us, uk, [gct]pus?, it,
    pt, ii+, ocr, json, cli, rag, nlp, ml, cbrn, asl ?\d, rsp, tir, github, huggingface, openai, pytorch, vllm, sglang, id, ood
