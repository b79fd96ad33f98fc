from pandu.date_formats import input_formats

DATE_INPUT_FORMATS, TIME_INPUT_FORMATS, DATETIME_INPUT_FORMATS = input_formats(
    "%Y-%m-%d", "%H:%M:%S"
)
SHORT_DATE_FORMAT = "Y-m-d"
SHORT_DATETIME_FORMAT = "Y-m-d H:i"
