title: { en: Architecture, zh: 架构 }
blurb:
  en: Layers, how the features depend on each other, entry points, patterns and cycles.
  zh: 分层、模块依赖、入口、设计模式和循环依赖。
intro:
  en: How the parts of {project} fit together, tests aside. {connections} follows the calls between them.
  zh: "{project} 的各部分如何组合在一起（不含测试）。它们之间的调用见 {connections}。"
main_path: { en: "The main path starts in {feature}:", zh: "主路径从 {feature} 开始：" }

layers: { en: Layers, zh: 分层 }
layers_by_name: { en: The names of folders and files give these layers., zh: 以下分层来自目录名和文件名。 }
layers_by_use: { en: These layers follow from which features use which., zh: 以下分层由模块之间的依赖方向推出。 }
layer: { en: Layer, zh: 层 }
role: { en: Role, zh: 定位 }
members: { en: In it, zh: 包含 }
interface: { en: Interface, zh: 接口层 }
interface_is: { en: "Controllers, routes and views", zh: 控制器、路由和视图 }
logic: { en: Logic, zh: 业务层 }
logic_is: { en: Services and jobs, zh: 服务和任务 }
storage: { en: Storage, zh: 存储层 }
storage_is: { en: Repositories and stores, zh: 数据访问 }
model: { en: Model, zh: 模型层 }
model_is: { en: Entities and schemas, zh: 实体和数据结构 }
unnamed: { en: Other, zh: 其他 }
unnamed_is: { en: Named after no layer, zh: 名称不属于任何一层 }
outer: { en: Outer, zh: 外层 }
outer_is: { en: Builds on the rest; little builds on it, zh: 依赖其他模块，很少被依赖 }
middle: { en: Middle, zh: 中间层 }
middle_is: { en: Both uses and is used, zh: 既依赖其他模块，也被依赖 }
foundation: { en: Foundation, zh: 基础层 }
foundation_is: { en: The rest builds on it, zh: 被其他模块依赖 }
standalone: { en: Standalone, zh: 独立部分 }
standalone_is: { en: No tie to another feature was found, zh: 未发现与其他模块的联系 }
auxiliary: { en: Auxiliary, zh: 辅助代码 }
auxiliary_is: { en: "Examples, benchmarks and scripts", zh: 示例、基准测试和脚本 }

dependencies: { en: Dependencies between features, zh: 模块依赖 }
diagram_legend:
  en: An arrow leads to what is used, and its number counts calls. A dotted arrow runs against stronger ones.
  zh: 箭头指向被依赖的一方，数字是调用次数，虚线表示与主要方向相反的依赖。
arrows_cut:
  en: " Drawn: {arrows} of {all_arrows} dependencies. Each feature's page lists its own."
  zh: "图中画出了 {all_arrows} 条依赖中的 {arrows} 条，其余见各模块页面。"
diagram_cut:
  en: " Drawn: {features} of {all_features} features and {arrows} of {all_arrows} dependencies. Each feature's page lists its own."
  zh: "图中画出了 {all_features} 个模块中的 {features} 个、{all_arrows} 条依赖中的 {arrows} 条，其余见各模块页面。"

entries_are:
  en: Programs and handlers, then public functions that nothing in the project calls.
  zh: 先列程序入口和处理函数，再列项目内部无人调用的公开函数。

patterns: { en: Patterns, zh: 设计模式 }
layered: { en: Layered architecture, zh: 分层架构 }
layered_is: { en: Outer layers pass work to inner ones., zh: 外层把工作交给内层。 }
layered_at: { en: "{from} calls {to}, most often {name} ({where})", zh: "{from}调用{to}，最多的是 {name}（{where}）" }
strategy: { en: Interchangeable implementations, zh: 可替换的实现（策略） }
strategy_is:
  en: One type leaves methods open, and several others fill them in. Add a variant by writing one more.
  zh: 一个类型留出抽象方法，由多个类型分别实现。要增加一种做法，再写一个实现即可。
strategy_at: { en: "{name} ({where}) is implemented by {parts}", zh: "{name}（{where}）由 {parts} 实现" }
template_method: { en: Template method, zh: 模板方法 }
template_method_is:
  en: A base type fixes the order of the work, and its subtypes supply steps.
  zh: 基类定好流程，具体步骤由子类提供。
template_method_at: { en: "{name} ({where}) leaves {parts} to subtypes", zh: "{name}（{where}）把 {parts} 留给子类" }
dispatch_table: { en: Dispatch table, zh: 分发表 }
dispatch_table_is:
  en: A function or class is looked up and then called, so no list of callers shows this call.
  zh: 先查表取出函数或类再调用，因此这类调用不会出现在调用方列表里。
dispatch_table_at: { en: "{name} ({where}) calls an entry of {parts}", zh: "{name}（{where}）从 {parts} 中取出一项来调用" }
hooks: { en: Hooks and callback chains, zh: 钩子与回调链 }
hooks_is: { en: Stored functions are called in turn., zh: 事先保存的函数被依次调用。 }
hooks_at: { en: "{name} ({where}) runs through {parts}", zh: "{name}（{where}）依次调用 {parts}" }
factory: { en: Factory, zh: 工厂 }
factory_is: { en: A function chooses which of several related types to create., zh: 由一个函数决定创建同一族类型中的哪一个。 }
factory_at: { en: "{name} ({where}) creates one of {parts}", zh: "{name}（{where}）创建 {parts} 之一" }
wrapper: { en: Wrapper, zh: 包装器（装饰器） }
wrapper_is:
  en: A type stands in for another of its kind, and passes calls on to it.
  zh: 一个类型包住同类的另一个对象，并把调用转给它。
wrapper_at: { en: "{name} ({where}) wraps another {parts}", zh: "{name}（{where}）包装另一个 {parts}" }
machine: { en: State machine, zh: 状态机 }
machine_is: { en: A value moves between a fixed set of states., zh: 一个值在一组固定的状态之间变化。 }
machine_at: { en: "{name} ({where}): {parts}. See {feature}", zh: "{name}（{where}）：{parts}。见 {feature}" }

cycles: { en: Import cycles, zh: 循环依赖 }
cycles_are:
  en: These files import each other. Imports inside functions or for types only do not count.
  zh: 这些文件互相导入。函数内部的导入和仅用于类型的导入不计在内。
no_cycles: { en: No files were found to import each other in a circle when they are loaded., zh: 未发现在加载时互相导入的文件。 }
hop: { en: "{file} (line {line})", zh: "{file}（第 {line} 行）" }
circle: { en: "{circle}", zh: "{circle}" }
tangle: { en: "{n} files, for example: {circle}", zh: "涉及 {n} 个文件，例如：{circle}" }
