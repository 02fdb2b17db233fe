# The fast tier has the names and types of the correctly rounded one.
from halfulp._rounded import *  # noqa: F403
