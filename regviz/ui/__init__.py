"""With pages/, the only Streamlit code: navigation, the sidebar, links and mounting."""
