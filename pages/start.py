import streamlit as st

st.title("regviz")
