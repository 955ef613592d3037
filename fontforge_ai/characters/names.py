"""The named character lists, apart from their contents so that `--help` loads nothing."""

NAMES = ("common-3000", "common-3500", "gb2312", "standard-8105", "big5")
FONT_CHARSETS = ("gb2312", "standard-8105")  # which holds common-3500
TRAINING_CHARSETS = ("gb2312", "big5")
PIXEL_CHARSETS = ("common-3000",)  # the paper's; the pixel generator has to memorise each character
