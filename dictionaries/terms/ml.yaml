# Machine learning and data science.
accuracy: {noun: 准确率}
anomaly: {noun: 异常}
assistant: {noun: 助手}
attention: {noun: 注意力}
baseline: {noun: 基线}
bias: {noun: 偏置}
classification: {noun: 分类}
classifier: {noun: 分类器}
cluster: {noun: 集群, verb: 聚类}
confidence: {noun: 置信度}
converge: {verb: 收敛}
convolution: {noun: 卷积}
corpus: {noun: 语料库}
decay: {noun: 衰减}
dropout: {noun: Dropout}
embedding: {noun: 嵌入向量, synonyms: [向量]}
ensemble: {noun: 集成}
estimator: {noun: 估计器}
experiment: {noun: 实验}
finetune: {verb: 微调}
forecast: {noun: 预测}
greedy: {adj: 贪心}
hyperparameter: {noun: 超参数}
knowledge: {noun: 知识}
logit: {noun: Logit}
loss: {noun: 损失}
momentum: {noun: 动量}
neural: {adj: 神经}
observation: {noun: 观测}
outlier: {noun: 离群值}
penalty: {noun: 惩罚}
predict: {verb: 预测}
prediction: {noun: 预测}
pretrained: {adj: 预训练}
quantize: {verb: 量化}
recall: {noun: 召回率, verb: 撤回}
recognition: {noun: 识别}
recommendation: {noun: 推荐}
regression: {noun: 回归}
rerank: {verb: 重排序}
residual: {noun: 残差}
retrieval: {noun: 检索}
sample: {noun: 样本, verb: 采样, synonyms: [抽样, 示例]}
sampler: {noun: 采样器}
score: {noun: 分数, verb: 评分, synonyms: [得分]}
segmentation: {noun: 分割}
sentiment: {noun: 情感}
sigmoid: {noun: Sigmoid}
similarity: {noun: 相似度}
simulation: {noun: 模拟}
softmax: {noun: Softmax}
tensor: {noun: 张量}
train: {verb: 训练}
trainer: {noun: 训练器}
training: {noun: 训练}
trend: {noun: 趋势}
vocabulary: {noun: 词表}
warmup: {noun: 预热}
weight: {noun: 权重, synonyms: [重量]}
