head -n 1 >heard
echo '{"protocol": 3, "features": ["gain"]}'
head -n 1 >>heard
