"""What one user has chosen, and the links that carry it. No Streamlit."""
