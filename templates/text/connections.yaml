title: { en: Connections, zh: 调用关系 }
blurb:
  en: The main call paths, the most called functions, and the calls between layers.
  zh: 主要调用路径、被调用最多的函数，以及各层之间的调用。
intro:
  en: How calls run through {project}. Tests and guesses are not counted. The layers are those of {architecture}.
  zh: "{project} 内部的调用如何流动。测试和推测的调用不计入次数。分层见 {architecture}。"
paths: { en: Main call paths, zh: 主要调用路径 }
hubs: { en: Hubs, zh: 枢纽函数 }
hubs_are:
  en: Functions with {n} or more distinct callers. A change to one of them reaches far.
  zh: 至少有 {n} 个不同调用方的函数，改动它们影响面大。
no_hubs: { en: "No function has {n} or more distinct callers.", zh: "没有函数达到 {n} 个不同的调用方。" }
hub: { en: Hub, zh: 函数 }
callers: { en: Callers, zh: 调用方 }
bridges: { en: Bridges between layers, zh: 层间桥梁 }
bridge: { en: From → to, zh: 方向 }
most_called: { en: Most called, zh: 调用最多的 }
upward: { en: ↑ marks calls from an inner layer to an outer one., zh: ↑ 表示内层反过来调用外层。 }
