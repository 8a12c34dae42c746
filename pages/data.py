from regviz.scenes.data import PAGE
from regviz.ui.intake import show_intake
from regviz.ui.method_page import show_page

show_page(PAGE, intake=show_intake)
