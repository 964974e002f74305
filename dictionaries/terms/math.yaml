# Mathematics, statistics and geometry.
acceleration: {noun: 加速度}
addition: {noun: 加法}
algorithm: {noun: 算法}
angle: {noun: 角度}
arc: {noun: 弧}
arithmetic: {noun: 算术}
average: {noun: 平均值, synonyms: [mean, 均值]}
axes: {noun: 轴}
axis: {noun: 轴}
bitwise: {adj: 按位}
ceil: {verb: 向上取整}
ceiling: {noun: 上限}
centroid: {noun: 质心}
circle: {noun: 圆}
coefficient: {noun: 系数}
collision: {noun: 碰撞}
complement: {noun: 补集}
complexity: {noun: 复杂度}
coordinate: {noun: 坐标}
correlation: {noun: 相关性}
cosine: {noun: 余弦}
covariance: {noun: 协方差}
cube: {noun: 立方}
curve: {noun: 曲线}
degree: {noun: 度}
denominator: {noun: 分母}
derivative: {noun: 导数}
determinant: {noun: 行列式}
deviation: {noun: 偏差}
diagonal: {noun: 对角线}
dimension: {noun: 维度, synonyms: [尺寸]}
distance: {noun: 距离}
divide: {verb: 除, synonyms: [划分]}
division: {noun: 除法}
divisor: {noun: 除数}
ellipse: {noun: 椭圆}
epsilon: {noun: 极小量}
equation: {noun: 方程}
equivalence: {noun: 等价}
exponent: {noun: 指数}
exponential: {adj: 指数}
extent: {noun: 范围}
factor: {noun: 因子, synonyms: [系数]}
factorial: {noun: 阶乘}
floor: {verb: 向下取整}
formula: {noun: 公式}
fraction: {noun: 分数}
frequency: {noun: 频率}
gaussian: {adj: 高斯}
geometry: {noun: 几何}
histogram: {noun: 直方图}
infinity: {noun: 无穷大}
integral: {noun: 积分}
logarithm: {noun: 对数}
magnitude: {noun: 量级}
mantissa: {noun: 尾数}
math: {noun: 数学}
matrices: {noun: 矩阵}
matrix: {noun: 矩阵}
mean: {noun: 均值, synonyms: [average]}
measurement: {noun: 测量}
median: {noun: 中位数}
meter: {noun: 计量器}
minus: {noun: 减}
modulo: {noun: 取模}
monotonic: {adj: 单调}
multiplication: {noun: 乘法}
multiplier: {noun: 乘数}
multiply: {verb: 乘, synonyms: [相乘]}
noise: {noun: 噪声}
norm: {noun: 范数}
numerator: {noun: 分子}
parity: {noun: 奇偶性}
peak: {noun: 峰值}
percent: {noun: 百分比}
percentage: {noun: 百分比}
percentile: {noun: 百分位数}
permutation: {noun: 排列}
plane: {noun: 平面}
plus: {noun: 加}
polygon: {noun: 多边形}
polynomial: {noun: 多项式}
precision: {noun: 精度}
prime: {noun: 质数}
probability: {noun: 概率}
quantile: {noun: 分位数}
quaternion: {noun: 四元数}
quotient: {noun: 商}
radian: {noun: 弧度}
radius: {noun: 半径}
radix: {noun: 基数}
rate: {noun: 速率, synonyms: [比率, 费率]}
ratio: {noun: 比例, synonyms: [比率]}
rational: {adj: 有理}
rectangle: {noun: 矩形}
remainder: {noun: 余数}
round: {verb: 四舍五入, noun: 轮次, synonyms: [取整]}
saturate: {verb: 饱和}
seed: {noun: 种子}
shape: {noun: 形状}
sine: {noun: 正弦}
slope: {noun: 斜率}
solve: {verb: 求解}
solver: {noun: 求解器}
speed: {noun: 速度}
sphere: {noun: 球体}
square: {noun: 平方, synonyms: [正方形]}
subtract: {verb: 减去, synonyms: [相减]}
sum: {noun: 总和, verb: 求和, synonyms: [total, 合计]}
tangent: {noun: 正切}
triangle: {noun: 三角形}
variance: {noun: 方差}
vector: {noun: 向量}
velocity: {noun: 速度}
