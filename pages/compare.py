from regviz.scenes.compare import PAGE
from regviz.ui.method_page import show_page
from regviz.ui.predictions import show_predictions

show_page(PAGE, below=show_predictions)
