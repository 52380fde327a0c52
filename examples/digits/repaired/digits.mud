[basic]
type = cvimodel
model = digits.cvimodel

[extra]
model_type = classifier
input_type = gray
mean = 0
scale = 0.004166667
labels = zero, one, two, three, four, five, six, seven, eight, nine
