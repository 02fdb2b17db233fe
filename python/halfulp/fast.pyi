# The fast tier has the names and types of the correctly rounded one.
from halfulp import fuse as fuse
from halfulp import log_softmax as log_softmax
from halfulp import logsumexp as logsumexp
from halfulp import softmax as softmax
from halfulp import sum as sum
from halfulp._rounded import *  # noqa: F403
