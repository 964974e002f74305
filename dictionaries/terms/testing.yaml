# Testing and debugging.
assert: {verb: 断言, synonyms: [校验]}
assertion: {noun: 断言}
benchmark: {noun: 基准测试, synonyms: [压测]}
breakpoint: {noun: 断点}
bug: {noun: 缺陷}
coverage: {noun: 覆盖率}
debug: {verb: 调试, synonyms: [排错, 调试模式]}
debugger: {noun: 调试器}
defect: {noun: 缺陷}
diagnose: {verb: 诊断}
expectation: {noun: 期望}
fake: {adj: 伪造, synonyms: [模拟]}
fixture: {noun: 测试夹具, synonyms: [测试数据]}
flaky: {adj: 不稳定}
fuzz: {verb: 模糊测试}
golden: {adj: 基准}
harness: {noun: 测试框架}
instrument: {verb: 插桩}
instrumentation: {noun: 插桩}
lint: {verb: 静态检查}
linter: {noun: 静态检查器}
mock: {noun: 模拟对象, verb: 模拟, synonyms: [stub, 打桩]}
parameterize: {verb: 参数化}
precondition: {noun: 前置条件}
profiler: {noun: 性能分析器}
reproduce: {verb: 复现}
sanity: {noun: 健全性}
smoke: {noun: 冒烟}
spy: {noun: 监视对象}
stress: {noun: 压力}
stub: {noun: 桩, synonyms: [mock]}
suite: {noun: 套件}
test: {noun: 测试, verb: 测试, synonyms: [用例, 单测]}
tester: {noun: 测试器}
workaround: {noun: 变通方案}
