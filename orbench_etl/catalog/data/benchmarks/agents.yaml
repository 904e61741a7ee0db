id: browsecomp
name: BrowseComp
family: BrowseComp
metrics: [{id: accuracy, better: higher}]
namesakes: [BrowseComp Plus, BrowseComp VL, BrowseComp Long Context]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Questions whose answers are hard to find on the web.
---
id: browsecomp-zh
name: BrowseComp-ZH
family: BrowseComp
version: ZH
metrics: [{id: accuracy, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Questions whose answers are hard to find on the Chinese web.
---
id: gaia
name: GAIA
metrics: [{id: accuracy, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Questions for an assistant that need browsing, files and reasoning.
---
id: frames
name: FRAMES
metrics: [{id: accuracy, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Questions that need facts from several Wikipedia articles.
---
id: bfcl-v3
name: BFCL v3
family: BFCL
version: "3"
metrics: [{id: accuracy, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: The Berkeley Function Calling Leaderboard, with multi-turn calls.
---
id: bfcl-v4
name: BFCL v4
family: BFCL
version: "4"
metrics: [{id: accuracy, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: The Berkeley Function Calling Leaderboard, with agentic tasks.
---
id: tau2-bench
name: τ²-Bench
names: [Tau2-Bench, τ2-Bench, 𝜏2-Bench, Tau²-Bench, TauBench V2]
family: τ-Bench
version: "2"
metrics: [{id: success_rate, better: higher}]
subsets: [{id: airline, cues: airline}, {id: retail, cues: retail}, {id: telecom, cues: telecom}]
ranking: {standard: [tools], unranked_subsets: [airline, retail, telecom]}
about:
  category: Agents and tools
  summary: Customer-service conversations in which an agent uses tools under a policy.
---
id: mcp-atlas
name: MCP-Atlas
metrics: [{id: pass_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Tasks that need the tools of real MCP servers.
---
id: toolathlon
name: Toolathlon
names: [Tool Decathlon]
family: Toolathlon
metrics: [{id: pass_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Long tasks across many applications and their tools.
---
id: toolathlon-verified
name: Toolathlon Verified
family: Toolathlon
version: Verified
metrics: [{id: pass_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
---
id: automationbench
name: AutomationBench
metrics: [{id: score, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
---
id: osworld
name: OSWorld
family: OSWorld
metrics: [{id: success_rate, better: higher}]
namesakes: [OSWorld G]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Tasks in the applications of a real desktop.
---
id: osworld-verified
name: OSWorld-Verified
family: OSWorld
version: Verified
metrics: [{id: success_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: OSWorld with its tasks and checks repaired.
---
id: gdpval
name: GDPval
family: GDPval
metrics: [{id: win_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Work from 44 occupations, compared with professionals' own.
---
id: gdpval-aa
name: GDPval-AA
family: GDPval
version: AA
metrics: [{id: rating, better: higher, scale: points, cues: [Elo, rating]}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: GDPval tasks, run by Artificial Analysis and rated by pairwise comparison.
---
id: gdpval-aa-v2
name: GDPval-AA v2
names: [GDPval v2-AA]
family: GDPval
version: AA v2
metrics: [{id: rating, better: higher, scale: points, cues: [Elo, rating]}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: The second version of Artificial Analysis's GDPval ratings, on a scale of its own.
---
id: cybergym
name: CyberGym
metrics: [{id: success_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Reproducing known vulnerabilities in open-source software.
---
id: claw-eval
name: Claw-Eval
metrics: [{id: score, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
---
id: deepsearchqa
name: DeepSearchQA
metrics: [{id: score, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Research questions whose answer is a list that must be gathered from the web.
---
id: mcpmark
name: MCPMark
metrics: [{id: pass_rate, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Tasks that change the state of services through MCP servers.
---
id: xbench-deepsearch
name: xbench-DeepSearch
metrics: [{id: accuracy, better: higher}]
ranking: {standard: [tools]}
about:
  category: Agents and tools
  summary: Questions in Chinese that need a search of several steps.
